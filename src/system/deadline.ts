import {setMaxListeners} from 'node:events';
import {setTimeout as delay} from 'node:timers/promises';
import {Fault} from '../model/errors.js';
import type {Settings} from '../model/settings.js';

/** Settles as the work does, or rejects with the signal's reason. The work itself is not stopped. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, {once: true});
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/**
 * A controller that also fires when one of its causes does, with that reason, until it is unlinked.
 * `AbortSignal.any` is avoided: on Node 20 it leaks through a long-lived cause.
 */
export class LinkedAbortController extends AbortController {
  readonly #relay = (): void => this.abort(this.causes.find(({aborted}) => aborted)?.reason);

  constructor(private readonly causes: AbortSignal[]) {
    super();
    // Not 0, which Node 20 cannot read back when `fetch` asks for it.
    setMaxListeners(Number.POSITIVE_INFINITY, this.signal);
    for (const cause of causes) cause.addEventListener('abort', this.#relay);
    if (causes.some(({aborted}) => aborted)) this.#relay();
  }

  unlink(): void {
    for (const cause of this.causes) cause.removeEventListener('abort', this.#relay);
  }
}

/** A limit that only guards against a hang: `TIMEOUT_MULTIPLIER` may lengthen it, never shorten it. */
export function lengthened(limit: number, {timeoutMultiplier}: Settings): number {
  return limit * Math.max(timeoutMultiplier, 1);
}

interface Deadline {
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
  const controller = new LinkedAbortController(signal ? [signal] : []);
  const timer = setTimeout(() => controller.abort(new Fault('timeout', message)), clampDelay(ms));
  try {
    return await untilAborted(work(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    controller.unlink();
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
