import {randomUUID} from 'node:crypto';
import {setMaxListeners} from 'node:events';
import {Fault} from '../../model/errors.js';
import {sleep, untilAborted} from '../../system/deadline.js';
import type {Ask} from '../lookups.js';
import {type News, type Reply, type Ticket, toError} from '../protocol.js';
import {freshMs, type Membership} from '../wire/membership.js';

const mostRefusals = 4;
const resendMs = {first: 2000, longest: 16_000};

/** A worker's talk with the watcher about one errand. It outlasts a restart of Redis. */
export class Line {
  readonly id = randomUUID();
  readonly #membership: Membership;
  readonly #ticket: Ticket;
  readonly #over = new AbortController();
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  readonly #timer: NodeJS.Timeout;
  #requests = 0;
  #hasOrder = false;
  #news: News = {calls: [], events: []};
  #told: Promise<unknown> = Promise.resolve();
  #isTelling = false;

  constructor(membership: Membership, ticket: Ticket, beatMs: number) {
    this.#membership = membership;
    this.#ticket = ticket;
    this.#timer = setInterval(() => this.#beat(), beatMs);
    setMaxListeners(0, this.over);
  }

  /** Fires when the watcher has gone, or no longer wants this worker to do the errand. */
  get over(): AbortSignal {
    return this.#over.signal;
  }

  readonly ask: Ask = async (topic, content) => {
    this.over.throwIfAborted();
    const number = ++this.#requests;
    const done = new AbortController();
    try {
      const answered = new Promise<Reply>(resolve => this.#waiting.set(number, resolve));
      const asking = this.#repeat(() => this.#send(number, topic, content), done.signal);
      const {answer, failure} = await untilAborted(Promise.race([answered, asking]), this.over);
      if (failure) throw toError(failure);
      return answer;
    } finally {
      done.abort();
      this.#waiting.delete(number);
    }
  };

  hear(from: string, reply: Reply): void {
    if (from !== this.#ticket.watcher) return;
    if (reply.isOver) this.close();
    else this.#waiting.get(reply.number)?.(reply);
  }

  /** From now on the watcher expects signs of life. */
  startBeating(): void {
    this.#hasOrder = true;
  }

  /** What is not urgent goes with the next beat. */
  tell({calls = [], events = [], pauseMs}: Partial<News>): void {
    this.#news.calls.push(...calls);
    this.#news.events.push(...events);
    this.#news.pauseMs ??= pauseMs;
    const isUrgent = pauseMs !== undefined || (events.length > 0 && !this.#isTelling);
    if (isUrgent) this.flush().catch(() => {});
  }

  /** Waits until the watcher has had all the news, in order. Rejects if any could not be sent. */
  async flush(): Promise<void> {
    this.#isTelling = true;
    this.#told = this.#told.then(async () => {
      const news = this.#news;
      this.#news = {calls: [], events: []};
      await this.ask('news', news);
      this.#isTelling = false;
    });
    await this.#told;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#over.abort(new Error('The watcher has called it off.'));
  }

  async #repeat(send: () => Promise<string | undefined>, signal: AbortSignal): Promise<never> {
    for (let ms = resendMs.first, refusals = 0; ; ) {
      const refusal = await send();
      if (refusal && ++refusals >= mostRefusals) {
        throw new Fault('host', `Redis refuses what this worker sends: ${refusal}.`);
      }
      await sleep(ms, signal);
      if (this.#membership.connection.isUp) ms = Math.min(ms * 2, resendMs.longest);
    }
  }

  #beat(): void {
    const {partners, steadyMs} = this.#membership;
    const watcher = partners.get(this.#ticket.watcher);
    if (!watcher && steadyMs > freshMs) this.close();
    else if (!this.#hasOrder || !watcher || watcher.silentMs > freshMs) return;
    // A sign of life is not held up by a letter that was lost. Its number is always the same.
    else if (this.#isTelling) void this.#send(0, 'news', {calls: [], events: []});
    else this.flush().catch(() => {});
  }

  #send(number: number, topic: string, content: unknown): Promise<string | undefined> {
    const {watcher, errand} = this.#ticket;
    return this.#membership.post.send(watcher, {errand, line: this.id, number, topic, content});
  }
}
