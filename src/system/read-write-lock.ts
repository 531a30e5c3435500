import {untilAborted} from './deadline.js';

/** Lets work go on side by side, except for work that must be alone. It is given in order. */
export class ReadWriteLock {
  readonly #unfinished = new Set<Promise<unknown>>();
  #lastAlone: Promise<unknown> = Promise.resolve();

  shared<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    return this.#take(this.#lastAlone, work, signal);
  }

  /** Once the work calls `share`, it goes on as work that is shared. */
  exclusive<T>(work: (share: () => void) => Promise<T>, signal: AbortSignal): Promise<T> {
    const earlier = this.#lastAlone;
    let share = (): void => {};
    const shared = new Promise<void>(resolve => {
      share = resolve;
    });
    const turn = this.#take(Promise.all(this.#unfinished), () => work(share), signal);
    this.#lastAlone = Promise.allSettled([earlier, Promise.race([turn, shared])]).then(() => {});
    return turn;
  }

  #take<T>(after: Promise<unknown>, work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const turn = untilAborted(after, signal).then(work);
    const finished: Promise<unknown> = Promise.allSettled([turn]).then(() =>
      this.#unfinished.delete(finished),
    );
    this.#unfinished.add(finished);
    return turn;
  }
}
