import {Backoff} from '../../system/backoff.js';
import type {ClaimRecord} from '../claim-record.js';
import type {PollResponse, ServerClient} from './server-client.js';
import type {Spool} from './spool.js';

export interface Delivery {
  record: ClaimRecord;
  response: PollResponse;
}

export interface OutboxOptions {
  spool: Spool;
  client: ServerClient;
  firstPauseMs: number;
  onDelivery(delivery: Delivery): void;
}

const longestMs = 60 * 60_000;

/** Keeps each report until the server has accepted it. */
export class Outbox {
  /** By run id. A new worker tries every report at once. */
  #waits = new Map<string, {backoff: Backoff; until: number}>();

  constructor(private readonly options: OutboxOptions) {}

  /** Sends the reports that are due. Says whether all of those arrived. */
  async send(signal: AbortSignal): Promise<boolean> {
    const records = await this.options.spool.list();
    const present = new Set(records.map(({runId}) => runId));
    this.#waits = new Map([...this.#waits].filter(([runId]) => present.has(runId)));
    let isAllSent = true;
    for (const record of records) {
      if (signal.aborted) break;
      if (performance.now() < (this.#waits.get(record.runId)?.until ?? 0)) continue;
      const response = await this.#sendOne(record, signal);
      if (!response || response.isSuccess) continue;
      isAllSent = false;
      this.#postpone(record);
      // One report that the server refuses holds up no other, but a server that is down takes none.
      if (response.status === undefined) break;
    }
    return isAllSent;
  }

  async #sendOne(record: ClaimRecord, signal: AbortSignal): Promise<PollResponse | undefined> {
    const file = await this.options.spool.take(record);
    if (!file) return undefined;
    let response: PollResponse | undefined;
    try {
      response = await this.options.client.deliver(await file.read(), signal);
    } finally {
      await (response?.isSuccess ? file.remove() : file.giveBack());
    }
    this.options.onDelivery({record, response});
    return response;
  }

  #postpone({runId}: ClaimRecord): void {
    const {firstPauseMs: firstMs} = this.options;
    const backoff = this.#waits.get(runId)?.backoff ?? new Backoff({firstMs, longestMs});
    this.#waits.set(runId, {backoff, until: performance.now() + backoff.next()});
  }
}
