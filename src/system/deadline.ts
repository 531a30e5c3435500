import {setTimeout as delay} from 'node:timers/promises';
import {Fault} from '../model/errors.js';

/** Settles as the work does, or rejects with the signal's reason. The work itself is not stopped. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, {once: true});
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export interface Deadline {
  ms: number;
  /** The message of the `timeout` fault. */
  message: string;
  signal?: AbortSignal | undefined;
}

/** Runs work under a time limit. The work's signal fires at the limit, or when the outer one does. */
export async function withDeadline<T>(
  {ms, message, signal}: Deadline,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  // AbortSignal.any is avoided: on Node 20 it leaks through a long-lived outer signal.
  const controller = new AbortController();
  const relay = (): void => controller.abort(signal?.reason);
  signal?.addEventListener('abort', relay, {once: true});
  const timer = setTimeout(() => controller.abort(new Fault('timeout', message)), clampDelay(ms));
  try {
    return await untilAborted(work(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', relay);
  }
}

/** Waits, or rejects with the signal's reason. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await delay(clampDelay(ms), undefined, {signal}).catch(() => signal?.throwIfAborted());
}

/** Returns a function that gives the whole milliseconds since this call. */
export function stopwatch(): () => number {
  const start = performance.now();
  return () => Math.round(performance.now() - start);
}

// Timers fire at once when asked for more than 32 bits of milliseconds.
function clampDelay(ms: number): number {
  return Math.min(Math.max(ms, 0), 2 ** 31 - 1);
}
