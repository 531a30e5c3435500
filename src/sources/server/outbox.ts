import type {Ticket} from '../folder/ticket.js';
import type {Answer, Client} from './client.js';
import type {Spool} from './spool.js';

export interface Delivery {
  ticket: Ticket;
  answer: Answer;
}

const longestPauseMs = 60 * 60_000;

/** Keeps each report until the server has accepted it. */
export class Outbox {
  readonly spool: Spool;
  readonly #client: Client;
  readonly #firstPauseMs: number;
  readonly #onDelivery: (delivery: Delivery) => void;
  /** By run id. A new worker tries every report at once. */
  #waits = new Map<string, {pauseMs: number; until: number}>();

  constructor(
    spool: Spool,
    client: Client,
    firstPauseMs: number,
    onDelivery: (delivery: Delivery) => void,
  ) {
    this.spool = spool;
    this.#client = client;
    this.#firstPauseMs = firstPauseMs;
    this.#onDelivery = onDelivery;
  }

  /** Sends the reports that are due. Says whether all of those arrived. */
  async send(signal: AbortSignal): Promise<boolean> {
    const tickets = await this.spool.list();
    const present = new Set(tickets.map(({runId}) => runId));
    this.#waits = new Map([...this.#waits].filter(([runId]) => present.has(runId)));
    let isAllSent = true;
    for (const ticket of tickets) {
      if (signal.aborted) break;
      if (performance.now() < (this.#waits.get(ticket.runId)?.until ?? 0)) continue;
      const answer = await this.#sendOne(ticket, signal);
      if (!answer || answer.isSuccess) continue;
      isAllSent = false;
      this.#postpone(ticket);
      // One report that the server refuses holds up no other, but a server that is down takes none.
      if (answer.status === undefined) break;
    }
    return isAllSent;
  }

  async #sendOne(ticket: Ticket, signal: AbortSignal): Promise<Answer | undefined> {
    const held = await this.spool.take(ticket);
    if (!held) return undefined;
    let answer: Answer | undefined;
    try {
      answer = await this.#client.deliver(await held.read(), signal);
    } finally {
      await (answer?.isSuccess ? held.remove() : held.giveBack());
    }
    this.#onDelivery({ticket, answer});
    return answer;
  }

  #postpone({runId}: Ticket): void {
    const last = this.#waits.get(runId)?.pauseMs;
    const pauseMs = last ? Math.min(last * 2, longestPauseMs) : this.#firstPauseMs;
    this.#waits.set(runId, {pauseMs, until: performance.now() + pauseMs});
  }
}
