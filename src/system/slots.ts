import pLimit, {type LimitFunction} from 'p-limit';
import {untilAborted} from './deadline.js';

/** Bounds how much work goes on at once. Slots are given in the order of asking. */
export class Slots {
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
  async use<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    let free = (): void => {};
    const held = new Promise<void>(resolve => {
      free = resolve;
    });
    const given = new Promise<void>(resolve =>
      this.#limit(() => {
        resolve();
        return held;
      }),
    );
    try {
      await untilAborted(given, signal);
      return await work();
    } finally {
      free();
    }
  }
}
