import type {BrowserProvider} from '../browser/pool.js';
import {Fault} from '../model/errors.js';
import type {Job} from '../model/job/job.js';
import {limits} from '../model/limits.js';
import {counted} from '../model/wording.js';
import {LinkedAbortController} from '../system/deadline.js';
import {decideRetry, retrying} from '../system/retry.js';
import {watchForSuspension} from '../system/suspension.js';
import type {WriteLog} from '../system/write-log.js';

interface Resources {
  pool: BrowserProvider;
  signal: AbortSignal;
  writes?: WriteLog | undefined;
}

const explanations = {
  suspended: 'Its worker stood still.',
  'browser-lost': 'Its browser died or stopped answering.',
};

/**
 * Starts the work again if a browser dies or wedges under it, since what it saw then says nothing
 * of the page. Later tries get browsers of their own: the work may be what kills them. A flow
 * that has written gets no later try.
 *
 * The same holds for a problem during which the worker stood still, since time limits ran on.
 */
export async function retryOnBrowserLoss<Given extends Resources, T>(
  {maxAttempts = limits.attempts}: Pick<Job, 'maxAttempts'>,
  given: Given,
  work: (given: Given) => Promise<T>,
  hadProblem: (result: T) => boolean = () => false,
): Promise<T> {
  const loss = new Fault(
    'invalid-job',
    'The job is out of attempts: its browser died or stopped answering, or its worker stood still, and maxAttempts allows ' +
      `${counted(maxAttempts, 'attempt')}. If the page needs too much memory, test a smaller one.`,
  );
  given.signal.throwIfAborted();
  return retrying<T>(async attempt => {
    const stop = new LinkedAbortController([given.signal]);
    const lose = (): void => stop.abort(loss);
    const losses = new Set<AbortSignal>();
    const pool: BrowserProvider = {
      lock: given.pool.lock,
      cores: given.pool.cores,
      lease: (...wanted) => given.pool.lease(...wanted),
      isSuspect: attempt > 1 || given.pool.isSuspect,
      dependOn(lost) {
        given.pool.dependOn?.(lost);
        losses.add(lost);
        lost.addEventListener('abort', lose);
      },
    };
    const stoodStill = watchForSuspension();
    const [outcome] = await Promise.allSettled([work({...given, pool, signal: stop.signal})]);
    stop.unlink();
    for (const lost of losses) lost.removeEventListener('abort', lose);
    const wasPaused = stoodStill() && outcome.status === 'fulfilled' && hadProblem(outcome.value);
    if (stop.signal.reason !== loss && !wasPaused) {
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    }
    const cause = wasPaused ? 'suspended' : 'browser-lost';
    const cutShort = given.writes?.cutShortBy(explanations[cause]);
    const hasWritten = cutShort !== undefined;
    const retry = decideRetry({level: 'browser', cause, attempt, maxAttempts, hasWritten});
    if (retry) return retry;
    throw cutShort ?? (given.signal.aborted ? given.signal.reason : loss);
  }, given.signal);
}
