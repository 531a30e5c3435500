// The one policy on trying again, and the loop that follows it.
import {type FaultCode, isFault} from '../model/errors.js';
import {limits} from '../model/limits.js';
import {sleep} from './deadline.js';

/**
 * Why an attempt failed: a fault's code, or one of these.
 * - `bug`: an error that is no fault.
 * - `worker-lost`, `browser-lost`: the process died, or stopped answering.
 * - `suspended`: the worker was paused, while time limits ran on.
 * - `busy`: the host asks for a pause, which holds for all its pages.
 * - `blocked`: the site refuses this browser, with a 403 or a check for robots.
 * - `permanent`: the site's answer would be the same again.
 * - `failed-load`: the page came, but files or data of its own did not.
 * - `login-lost`: the page was opened without the login.
 */
export type RetryCause =
  | FaultCode
  | 'bug'
  | 'worker-lost'
  | 'browser-lost'
  | 'suspended'
  | 'busy'
  | 'blocked'
  | 'permanent'
  | 'failed-load'
  | 'login-lost';

interface Policy {
  attempts: number;
  causes: RetryCause[];
  pauseMs?: number;
}

const pageFaults: RetryCause[] = ['visit', 'timeout', 'page-lost', 'page-moved'];

/** From the outermost to the innermost. What one level gives up on goes to the one around it. */
const policies = {
  /** A claimed job. A fault that is a verdict on the job would only come again. */
  job: {
    attempts: limits.attempts,
    causes: ['bug', 'unavailable', 'script', 'prevented', 'cut-short', ...pageFaults],
  },
  /** A page of a site, over the attempts of its job. */
  'site-page': {attempts: 3, causes: ['worker-lost']},
  /** A page or file of a site. It waits in its host's queue, so it needs no pause of its own. */
  'busy-host': {attempts: 5, causes: ['busy']},
  /** The run of one page, or a login. */
  browser: {attempts: limits.attempts, causes: ['browser-lost', 'suspended']},
  /** A test act, whose page can be killed from outside. */
  test: {attempts: 2, causes: ['page-lost']},
  /** The reading of a page that may navigate by itself. */
  read: {attempts: 3, causes: ['page-moved']},
  /** The opening of a page behind a login, which is renewed in between. */
  login: {attempts: 3, causes: ['login-lost']},
  /** The opening of a page, in one browser after another. */
  'other-browser': {attempts: 3, causes: ['blocked']},
  /** The opening of a page in one browser. */
  visit: {attempts: 3, causes: ['blocked', ...pageFaults], pauseMs: 1000},
  /** The same, for a page that did open. */
  reload: {attempts: 2, causes: ['failed-load'], pauseMs: 1000},
} satisfies Record<string, Policy>;

export type RetryLevel = keyof typeof policies;

/** A server that asks for this much patience is not waited for in the middle of a run. */
const longestPauseMs = 10_000;

export interface FailedAttempt {
  level: RetryLevel;
  cause: RetryCause;
  /** The first is 1. */
  attempt: number;
  /** In place of the level's own number, as a job's `maxAttempts` is. */
  maxAttempts?: number | undefined;
  /** The server's `Retry-After`. */
  retryAfterMs?: number | undefined;
  /** Whether the work is a flow that may have written to its site. */
  hasWritten?: boolean | undefined;
}

/** The decision to try again. */
export class Retry {
  constructor(
    readonly pauseMs: number,
    /** No attempt will follow the coming one. */
    readonly isLast: boolean,
  ) {}
}

/** Gives nothing if the failure stands. */
export function decideRetry(failed: FailedAttempt): Retry | undefined {
  const policy: Policy = policies[failed.level];
  const {cause, attempt, maxAttempts = policy.attempts, hasWritten} = failed;
  const pauseMs = failed.retryAfterMs ?? policy.pauseMs ?? 0;
  const isWorthIt = policy.causes.includes(cause) && pauseMs < longestPauseMs;
  if (hasWritten || !isWorthIt || attempt >= maxAttempts) return undefined;
  return new Retry(pauseMs, attempt + 1 === maxAttempts);
}

export function causeOf(error: unknown): RetryCause {
  return isFault(error) ? error.code : 'bug';
}

/** Performs the work again for as long as it answers with what `decideRetry` gave it. */
export async function retrying<T>(
  work: (attempt: number) => Promise<T | Retry>,
  signal?: AbortSignal,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const result = await work(attempt);
    if (!(result instanceof Retry)) return result;
    if (result.pauseMs > 0) await sleep(result.pauseMs, signal);
    signal?.throwIfAborted();
  }
}
