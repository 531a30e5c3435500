import {randomUUID} from 'node:crypto';
import {setMaxListeners} from 'node:events';
import {untilAborted} from '../../system/deadline.js';
import type {Ask} from '../lookups.js';
import {type News, type Reply, type Ticket, toError} from '../protocol.js';
import {freshMs, type Membership} from '../wire/membership.js';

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
    let timer: NodeJS.Timeout | undefined;
    const send = (ms: number): void => {
      this.#send(number, topic, content);
      const nextMs = this.#membership.connection.isUp ? Math.min(ms * 2, resendMs.longest) : ms;
      timer = setTimeout(send, ms, nextMs);
    };
    try {
      send(resendMs.first);
      const answered = new Promise<Reply>(resolve => this.#waiting.set(number, resolve));
      const {answer, failure} = await untilAborted(answered, this.over);
      if (failure) throw toError(failure);
      return answer;
    } finally {
      clearTimeout(timer);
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

  /** Calls wait for the next beat; the rest goes at once. */
  tell({calls = [], events = [], pauseMs}: Partial<News>): void {
    this.#news.calls.push(...calls);
    this.#news.events.push(...events);
    this.#news.pauseMs ??= pauseMs;
    if (calls.length === 0 && !this.#isTelling) void this.flush();
  }

  /** Waits until the watcher has had all the news, in order. */
  async flush(): Promise<void> {
    this.#isTelling = true;
    this.#told = this.#told.then(async () => {
      const news = this.#news;
      this.#news = {calls: [], events: []};
      await this.ask('news', news).catch(() => {});
      this.#isTelling = false;
    });
    await this.#told;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#over.abort(new Error('The watcher has called it off.'));
  }

  #beat(): void {
    const {partners, steadyMs} = this.#membership;
    const watcher = partners.get(this.#ticket.watcher);
    if (!watcher && steadyMs > freshMs) this.close();
    else if (!this.#hasOrder || !watcher || watcher.silentMs > freshMs) return;
    // A sign of life is not held up by a letter that was lost. Its number is always the same.
    else if (this.#isTelling) this.#send(0, 'news', {calls: [], events: []});
    else void this.flush();
  }

  #send(number: number, topic: string, content: unknown): void {
    const {watcher, errand} = this.#ticket;
    this.#membership.post.send(watcher, {errand, line: this.id, number, topic, content});
  }
}
