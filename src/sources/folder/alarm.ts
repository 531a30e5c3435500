import {sleep} from '../../system/deadline.js';

/** A sleep that can be cut short. A ring while nobody sleeps cuts the next sleep short. */
export class Alarm {
  #rung = new AbortController();

  readonly ring = (): void => this.#rung.abort();

  async sleep(ms: number, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    signal.addEventListener('abort', this.ring, {once: true});
    await sleep(ms, this.#rung.signal).catch(() => {});
    signal.removeEventListener('abort', this.ring);
    if (this.#rung.signal.aborted) this.#rung = new AbortController();
  }
}
