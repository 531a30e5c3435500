import {randomUUID} from 'node:crypto';
import {setMaxListeners} from 'node:events';
import {Fault} from '../../model/errors.js';
import {Backoff} from '../../system/backoff.js';
import {sleep, untilAborted} from '../../system/deadline.js';
import type {Ask} from '../lookups.js';
import {type TaskProgress, type TaskRef, type TaskReply, toError} from '../protocol.js';
import {freshMs, type Membership} from '../transport/membership.js';

const mostRefusals = 4;
const resendPauses = {firstMs: 2000, longestMs: 16_000};

/**
 * A worker's requests to the watcher about one task. It outlasts a restart of Redis, which BullMQ's
 * lock may not, so it has a heartbeat of its own, and only the watcher can cancel it.
 */
export class Channel {
  readonly id = randomUUID();
  /** Set once the watcher expects heartbeats. */
  hasAssignment = false;
  readonly #closed = new AbortController();
  readonly #waiting = new Map<number, (reply: TaskReply) => void>();
  readonly #timer: NodeJS.Timeout;
  #requests = 0;
  #progress: TaskProgress = {calls: [], events: []};
  #flushed: Promise<unknown> = Promise.resolve();
  #isFlushing = false;

  constructor(
    private readonly membership: Membership,
    private readonly ref: TaskRef,
    heartbeatMs: number,
  ) {
    this.#timer = setInterval(() => this.#heartbeat(), heartbeatMs);
    setMaxListeners(0, this.closed);
  }

  /** Fires when the watcher has gone, or no longer wants this worker to do the task. */
  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  readonly ask: Ask = async (topic, content) => {
    this.closed.throwIfAborted();
    const number = ++this.#requests;
    const done = new AbortController();
    try {
      const answered = new Promise<TaskReply>(resolve => this.#waiting.set(number, resolve));
      const asking = this.#repeat(() => this.#send(number, topic, content), done.signal);
      const {answer, failure} = await untilAborted(Promise.race([answered, asking]), this.closed);
      if (failure) throw toError(failure);
      return answer;
    } finally {
      done.abort();
      this.#waiting.delete(number);
    }
  };

  receive(from: string, reply: TaskReply): void {
    if (from !== this.ref.watcher) return;
    if (reply.isOver) this.close();
    else this.#waiting.get(reply.number)?.(reply);
  }

  /** What is not urgent goes with the next heartbeat. */
  report({calls = [], events = [], pauseMs}: Partial<TaskProgress>): void {
    this.#progress.calls.push(...calls);
    this.#progress.events.push(...events);
    this.#progress.pauseMs ??= pauseMs;
    const isUrgent = pauseMs !== undefined || (events.length > 0 && !this.#isFlushing);
    if (isUrgent) this.flush().catch(() => {});
  }

  /** Waits until the watcher has had all the progress, in order. Rejects if any could not be sent. */
  async flush(): Promise<void> {
    this.#isFlushing = true;
    this.#flushed = this.#flushed.then(async () => {
      const progress = this.#progress;
      this.#progress = {calls: [], events: []};
      await this.ask('progress', progress);
      this.#isFlushing = false;
    });
    await this.#flushed;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#closed.abort(new Error('The watcher has called it off.'));
  }

  async #repeat(send: () => Promise<string | undefined>, signal: AbortSignal): Promise<never> {
    const backoff = new Backoff(resendPauses);
    for (let refusals = 0; ; ) {
      const refusal = await send();
      if (refusal && ++refusals >= mostRefusals) {
        throw new Fault('host', `Redis refuses what this worker sends: ${refusal}.`);
      }
      await sleep(backoff.ms, signal);
      if (this.membership.connection.isUp) backoff.next();
    }
  }

  #heartbeat(): void {
    const {peers, connectedMs} = this.membership;
    const watcher = peers.get(this.ref.watcher);
    if (!watcher && connectedMs > freshMs) this.close();
    else if (!this.hasAssignment || !watcher || watcher.silentMs > freshMs) return;
    // A heartbeat is not held up by a message that was lost. Its number is always the same.
    else if (this.#isFlushing) void this.#send(0, 'progress', {calls: [], events: []});
    else this.flush().catch(() => {});
  }

  #send(number: number, topic: string, content: unknown): Promise<string | undefined> {
    const {watcher, taskId} = this.ref;
    return this.membership.mailbox.send(watcher, {
      taskId,
      channel: this.id,
      number,
      topic,
      content,
    });
  }
}
