import {sleep} from './deadline.js';

/** A sleep that can be cut short. A `wake` while nobody sleeps cuts the next sleep short. */
export class Sleeper {
  #woken = new AbortController();

  readonly wake = (): void => this.#woken.abort();

  async sleep(ms: number, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    signal.addEventListener('abort', this.wake, {once: true});
    await sleep(ms, this.#woken.signal).catch(() => {});
    signal.removeEventListener('abort', this.wake);
    if (this.#woken.signal.aborted) this.#woken = new AbortController();
  }
}
