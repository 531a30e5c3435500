import {sleep} from './deadline.js';

export interface BackoffLimits {
  firstMs: number;
  longestMs: number;
}

/** Pauses that double with each failure, up to a limit. */
export class Backoff {
  /** The pause that comes next. */
  ms: number;

  constructor(private readonly limits: BackoffLimits) {
    this.ms = limits.firstMs;
  }

  /** Gives the pause after one more failure, and lengthens the next. */
  next(): number {
    const {ms} = this;
    this.ms = Math.min(ms * 2, this.limits.longestMs);
    return ms;
  }

  /** The signal ends the pause early. */
  async pause(signal: AbortSignal): Promise<void> {
    await sleep(this.next(), signal).catch(() => {});
  }

  reset(): void {
    this.ms = this.limits.firstMs;
  }
}
