import {once} from 'node:events';
import {LinkedAbortController} from './deadline.js';

/** Passes a stop on, but lets work that holds it finish first, for a limited time. */
export class GracePeriod {
  readonly #end: LinkedAbortController;
  #holders = 0;
  #timer: NodeJS.Timeout | undefined;

  /** Each of `atOnce` is passed on without any wait. */
  constructor(
    private readonly stop: AbortSignal,
    private readonly ms: number,
    atOnce: AbortSignal[] = [],
  ) {
    this.#end = new LinkedAbortController(atOnce);
    stop.addEventListener('abort', this.#review);
    this.#review();
  }

  /** Fires when the work must end. */
  get signal(): AbortSignal {
    return this.#end.signal;
  }

  /** Gives the function that lets go, or nothing once the stop has come. */
  hold(): (() => void) | undefined {
    if (this.stop.aborted) return undefined;
    this.#holders++;
    return () => {
      this.#holders--;
      this.#review();
    };
  }

  /** Rejects when the signal fires. */
  async ended(): Promise<never> {
    if (!this.signal.aborted) await once(this.signal, 'abort');
    throw this.signal.reason;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.stop.removeEventListener('abort', this.#review);
    this.#end.unlink();
  }

  readonly #review = (): void => {
    if (!this.stop.aborted) return;
    const end = (): void => this.#end.abort(this.stop.reason);
    if (this.#holders === 0) end();
    else this.#timer ??= setTimeout(end, this.ms);
  };
}
