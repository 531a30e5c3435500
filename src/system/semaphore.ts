import pLimit, {type LimitFunction} from 'p-limit';

/** Bounds how much work goes on at once. Slots are given in the order of asking. */
export class Semaphore {
  readonly #limit: LimitFunction;

  constructor(count: number) {
    this.#limit = pLimit(count);
  }

  get count(): number {
    return this.#limit.concurrency;
  }

  set count(count: number) {
    this.#limit.concurrency = count;
  }

  /** The signal ends the wait for a slot. Work that has begun is waited for. */
  use<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      signal.throwIfAborted();
      signal.addEventListener('abort', abort, {once: true});
      this.#limit(() => {
        signal.removeEventListener('abort', abort);
        signal.throwIfAborted();
        return work();
      }).then(resolve, reject);
    });
  }
}
