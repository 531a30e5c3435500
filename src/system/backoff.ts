import {sleep} from './deadline.js';

const firstMs = 500;
const longestMs = 10_000;

/** The pauses between tries while a host fault lasts. */
export class Backoff {
  #ms = firstMs;

  /** Each pause is longer than the one before. The signal ends it early. */
  async pause(signal: AbortSignal): Promise<void> {
    await sleep(this.#ms, signal).catch(() => {});
    this.#ms = Math.min(this.#ms * 2, longestMs);
  }

  reset(): void {
    this.#ms = firstMs;
  }
}
