import {Fault} from '../model/errors.js';
import type {GracePeriod} from './grace-period.js';

export interface WriteStore {
  /** What an earlier attempt stored. */
  lastAct?: number | undefined;
  store?(actIndex: number): Promise<void>;
  /** A flow that has written holds it, and so may finish after a stop. */
  grace?: GracePeriod | undefined;
}

/** The cause to give when a later attempt finds that an earlier one had written. */
export const lostAttempt = 'Its worker died or was stopped, or could not store the report.';

/** Knows whether a flow has written to its site. One that has is never started again. */
export class WriteLog {
  /** The latest act that may have sent a write, in this attempt or an earlier one. */
  lastAct: number | undefined;
  #letGo: (() => void) | undefined;

  constructor(private readonly place: WriteStore = {}) {
    this.lastAct = place.lastAct;
  }

  /** The write must be held back until this resolves. A worker that is stopping begins none. */
  async record(actIndex: number): Promise<void> {
    const {grace} = this.place;
    this.#letGo ??= grace?.hold();
    if (grace && !this.#letGo) await grace.ended();
    await this.#store(actIndex);
  }

  /** The log of one page of a site, whose writes are the job's too. */
  ofPage({lastAct, store}: Omit<WriteStore, 'grace'>): WriteLog {
    return new WriteLog({
      lastAct,
      grace: this.place.grace,
      store: async actIndex => {
        await store?.(actIndex);
        await this.#store(actIndex);
      },
    });
  }

  /** Says that the flow's result is safe, so that a stop need not wait for it. */
  close(): void {
    this.#letGo?.();
    this.#letGo = undefined;
  }

  /** Why the flow is not started again after `cause` ended it. Nothing if it may be. */
  cutShortBy(cause: string): Fault | undefined {
    if (this.lastAct === undefined) return undefined;
    return new Fault(
      'cut-short',
      `The flow was cut short after act ${this.lastAct} may have written to the site, so it was ` +
        `not started again. ${cause} Check what the site has stored before you run the job again, ` +
        'or set "replayWrites": true if the site can take the same writes twice.',
    );
  }

  async #store(actIndex: number): Promise<void> {
    const before = this.lastAct;
    // At once, so that whoever decides on a restart meanwhile knows of it.
    this.lastAct = actIndex;
    try {
      await this.place.store?.(actIndex);
    } catch (error) {
      this.lastAct = before;
      throw error;
    }
  }
}
