import {setMaxListeners} from 'node:events';
import {DelayedError, type Job as Drawn, WaitingError, Worker} from 'bullmq';
import {ContextPool} from '../../browser/session/context-pool.js';
import {Fault, messageOf} from '../../model/errors.js';
import {Backoff} from '../../system/backoff.js';
import {sleep, untilAborted} from '../../system/deadline.js';
import {Turns} from '../../system/turns.js';
import {hostFaultOf} from '../../worker/host-fault.js';
import type {Notice} from '../../worker/notices.js';
import type {Runner} from '../../worker/runner.js';
import {reply, type Ticket, ticket as ticketSchema} from '../protocol.js';
import {
  freshMs,
  type Joining,
  type Lane,
  lanes,
  Membership,
  rollCallMs,
} from '../wire/membership.js';
import {attend, type Parting} from './attend.js';
import {Line} from './line.js';

export interface Service extends Omit<Joining, 'settings' | 'onFault'> {
  runner: Runner;
  concurrency: number;
  /** Stops the worker, which gives its unfinished pages back. */
  signal: AbortSignal;
  onNotice(notice: Notice): void;
}

const mostKnownRuns = 1000;

/** Does a fleet's errands until the signal fires. */
export function serveQueue(service: Service): Promise<void> {
  return new QueueServer(service).run();
}

class QueueServer {
  readonly #service: Service;
  readonly #membership: Membership;
  readonly #lines = new Map<string, Line>();
  readonly #tasks = new Set<Promise<unknown>>();
  readonly #workers: Worker[] = [];
  readonly #seats = new Map<string, ContextPool>();
  readonly #turns = new Turns();
  readonly #backoff = new Backoff();
  #onHostFault = (_error: unknown): void => {};

  constructor(service: Service) {
    const onFault = (message: string): void => service.onNotice({kind: 'host-fault', message});
    this.#service = service;
    this.#membership = new Membership('worker', {
      ...service,
      settings: service.runner.settings,
      onFault,
    });
    this.#membership.post.onLetter = (from, content) => {
      const {data} = reply.safeParse(content);
      if (data) this.#lines.get(data.line)?.hear(from, data);
    };
  }

  async run(): Promise<void> {
    const {signal, onNotice} = this.#service;
    setMaxListeners(0, signal);
    while (!signal.aborted) {
      await this.#serve().catch(error => {
        if (signal.aborted) return;
        onNotice({kind: 'host-fault', message: messageOf(hostFaultOf(error) ?? error)});
      });
      await this.#backoff.pause(signal);
    }
    // A flow that has written may still be finishing, and needs its line.
    while (this.#lines.size > 0) await sleep(50);
    await this.#membership.leave(() => Promise.allSettled(this.#tasks));
    await Promise.all(this.#workers.map(worker => worker.close(true)));
  }

  /** Draws tickets until the worker is stopped, or meets a host fault. Either way it rejects. */
  async #serve(): Promise<void> {
    const {runner, concurrency, signal} = this.#service;
    const {card} = this.#membership;
    await untilAborted(runner.warm(), signal);
    while (!this.#membership.connection.isUp) await sleep(50, signal);
    const faulted = new Promise<never>((_resolve, reject) => {
      this.#onHostFault = reject;
    });
    card.pages = concurrency;
    if (this.#workers.length === 0) this.#workers.push(...lanes.map(lane => this.#open(lane)));
    else for (const worker of this.#workers) void worker.resume();
    void this.#membership.callRoll();
    try {
      await untilAborted(faulted, signal);
    } finally {
      card.pages = 0;
      for (const worker of this.#workers) void worker.pause(true);
    }
  }

  #open(lane: Lane): Worker {
    const {concurrency, leaseMs} = this.#service;
    const [name, options] = this.#membership.queueOf(lane);
    const process = (drawn: Drawn): Promise<void> => {
      const task = this.#process(drawn, lane);
      this.#tasks.add(task);
      return task.finally(() => this.#tasks.delete(task));
    };
    const worker = new Worker(name, process, {
      ...options,
      concurrency: lane === 'pages' ? concurrency : 1,
      lockDuration: Math.ceil(leaseMs),
      stalledInterval: Math.ceil(leaseMs / 4),
      // Each job has a limit of its own, which its watcher holds it to.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: rollCallMs,
    });
    return worker.on('error', error => {
      const {connection, steadyMs} = this.#membership;
      // Only Redis's refusals count. A connection mends itself, and a lost lock is the watcher's to judge.
      if (steadyMs < freshMs || error.name !== 'ReplyError') return;
      this.#onHostFault(
        new Fault('host', `The queue gives no page: ${connection.describe(error)}.`),
      );
    });
  }

  async #process(drawn: Drawn, lane: Lane): Promise<void> {
    const {data: ticket} = ticketSchema.safeParse(drawn.data);
    if (!ticket) return;
    const {signal} = this.#service;
    const work = (): Promise<Parting> => this.#attend(ticket);
    // A page that a worker died on goes alone, so that it takes no other page with it again.
    const turn = ticket.suspect || drawn.stalledCounter > 0 ? 'alone' : 'together';
    const parting = await (lane === 'pages' ? this.#turns[turn](work, signal) : work()).catch(
      (): Parting => ({laterMs: 0}),
    );
    if (parting.hostFault) this.#onHostFault(parting.hostFault);
    if (parting.laterMs === undefined) return;
    if (parting.laterMs === 0) {
      await drawn.moveToWait(drawn.token);
      throw new WaitingError();
    }
    await drawn.moveToDelayed(Date.now() + Math.ceil(parting.laterMs), drawn.token);
    throw new DelayedError();
  }

  /** The pages of one run pass warm tabs on. Unused tabs close by themselves. */
  #contextPoolOf(run: string): ContextPool {
    if (this.#seats.size > mostKnownRuns) this.#seats.clear();
    const seats = this.#seats.get(run) ?? new ContextPool();
    this.#seats.set(run, seats);
    return seats;
  }

  async #attend(ticket: Ticket): Promise<Parting> {
    const {leaseMs, signal} = this.#service;
    const membership = this.#membership;
    if (membership.card.pages === 0) return {laterMs: 0};
    if (!membership.partners.has(ticket.watcher)) await untilAborted(membership.callRoll(), signal);
    const watcher = membership.partners.get(ticket.watcher);
    // The ticket of a watcher that has gone is thrown away. One that is back issues it again.
    if (!watcher) return {};
    if (watcher.silentMs > freshMs) return {laterMs: freshMs};
    const line = new Line(membership, ticket, Math.min(leaseMs / 8, rollCallMs));
    this.#lines.set(line.id, line);
    try {
      const parting = await attend(line, {
        ...this.#service,
        worker: membership.card.name,
        contextPoolOf: runId => this.#contextPoolOf(`${ticket.watcher} ${runId}`),
      });
      if (parting.laterMs === undefined) this.#backoff.reset();
      return parting;
    } finally {
      line.close();
      this.#lines.delete(line.id);
    }
  }
}
