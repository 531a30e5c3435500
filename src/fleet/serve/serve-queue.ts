import {setMaxListeners} from 'node:events';
import {DelayedError, type Job as QueueJob, WaitingError, Worker} from 'bullmq';
import {ContextPool} from '../../browser/session/context-pool.js';
import {getOrInsert} from '../../model/collections.js';
import {Fault} from '../../model/errors.js';
import {Backoff} from '../../system/backoff.js';
import {sleep, untilAborted} from '../../system/deadline.js';
import {ReadWriteLock} from '../../system/read-write-lock.js';
import {hostFaultNotice, hostFaultPauses} from '../../worker/host-fault.js';
import type {Notice} from '../../worker/notices.js';
import type {Runner} from '../../worker/runner.js';
import {type TaskRef, taskRef, taskReply} from '../protocol.js';
import {
  freshMs,
  Membership,
  type MembershipOptions,
  type QueueKind,
  queueKinds,
  refreshMs,
} from '../transport/membership.js';
import {Channel} from './channel.js';
import {processTask, type Requeue} from './process-task.js';

export interface ServeOptions extends Omit<MembershipOptions, 'settings' | 'onFault'> {
  runner: Runner;
  concurrency: number;
  /** Stops the worker, which gives its unfinished pages back. */
  signal: AbortSignal;
  onNotice(notice: Notice): void;
}

const mostKnownRuns = 1000;

/** Does a fleet's tasks until the signal fires. */
export function serveQueue(options: ServeOptions): Promise<void> {
  return new QueueConsumer(options).run();
}

class QueueConsumer {
  readonly #membership: Membership;
  readonly #channels = new Map<string, Channel>();
  readonly #processing = new Set<Promise<unknown>>();
  readonly #workers: Worker[] = [];
  readonly #contextPools = new Map<string, ContextPool>();
  readonly #lock = new ReadWriteLock();
  readonly #backoff = new Backoff(hostFaultPauses);
  #onHostFault = (_error: unknown): void => {};

  constructor(private readonly options: ServeOptions) {
    const {settings} = options.runner;
    const onFault = (message: string): void => options.onNotice({kind: 'host-fault', message});
    this.#membership = new Membership('worker', {...options, settings, onFault});
    this.#membership.mailbox.onMessage = (from, content) => {
      const {data} = taskReply.safeParse(content);
      if (data) this.#channels.get(data.channel)?.receive(from, data);
    };
  }

  async run(): Promise<void> {
    const {signal, onNotice} = this.options;
    setMaxListeners(0, signal);
    while (!signal.aborted) {
      await this.#serve().catch(error => signal.aborted || onNotice(hostFaultNotice(error)));
      await this.#backoff.pause(signal);
    }
    // A flow that has written may still be finishing, and needs its channel.
    while (this.#channels.size > 0) await sleep(50);
    // BullMQ's graceful close would wait for ever for a Redis that is away.
    await this.#membership.leave(Promise.allSettled(this.#processing));
    await Promise.all(this.#workers.map(worker => worker.close(true)));
  }

  /** Takes tasks until the worker is stopped, or meets a host fault. Either way it rejects. */
  async #serve(): Promise<void> {
    const {runner, concurrency, signal} = this.options;
    const {info} = this.#membership;
    await untilAborted(runner.warm(), signal);
    while (!this.#membership.connection.isUp) await sleep(50, signal);
    const faulted = new Promise<never>((_resolve, reject) => {
      this.#onHostFault = reject;
    });
    info.pages = concurrency;
    if (this.#workers.length === 0) this.#workers.push(...queueKinds.map(kind => this.#open(kind)));
    else for (const worker of this.#workers) void worker.resume();
    void this.#membership.refresh();
    try {
      await untilAborted(faulted, signal);
    } finally {
      info.pages = 0;
      for (const worker of this.#workers) void worker.pause(true);
    }
  }

  #open(kind: QueueKind): Worker {
    const {concurrency, leaseMs} = this.options;
    const [name, options] = this.#membership.queueOf(kind);
    const process = (job: QueueJob): Promise<void> => {
      const processing = this.#process(job, kind);
      this.#processing.add(processing);
      return processing.finally(() => this.#processing.delete(processing));
    };
    const worker = new Worker(name, process, {
      ...options,
      concurrency: kind === 'pages' ? concurrency : 1,
      lockDuration: Math.ceil(leaseMs),
      stalledInterval: Math.ceil(leaseMs / 4),
      // The watcher counts attempts, since each job has its own limit and Redis may lose the count.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: refreshMs,
    });
    return worker.on('error', error => {
      const {connection, connectedMs} = this.#membership;
      // Only Redis's refusals count. A connection mends itself, and a lost lock is the watcher's to judge.
      if (connectedMs < freshMs || error.name !== 'ReplyError') return;
      const cause = connection.describe(error);
      this.#onHostFault(new Fault('host', `The queue gives no page: ${cause}.`));
    });
  }

  async #process(job: QueueJob, kind: QueueKind): Promise<void> {
    const {data: ref} = taskRef.safeParse(job.data);
    if (!ref) return;
    const {signal} = this.options;
    const work = (): Promise<Requeue | undefined> => this.#take(ref);
    // A page that a worker died on goes alone, so that it takes no other page with it again.
    // A lower concurrency would not do, since BullMQ would not wait for the pages in work.
    const turn = ref.suspect || job.stalledCounter > 0 ? 'exclusive' : 'shared';
    const requeue = await (kind === 'pages' ? this.#lock[turn](work, signal) : work()).catch(
      (): Requeue => ({delayMs: 0}),
    );
    if (!requeue) return;
    if (requeue.hostFault) this.#onHostFault(requeue.hostFault);
    if (requeue.delayMs === 0) {
      await job.moveToWait(job.token);
      throw new WaitingError();
    }
    await job.moveToDelayed(Date.now() + Math.ceil(requeue.delayMs), job.token);
    throw new DelayedError();
  }

  /** The pages of one run pass warm tabs on. Unused tabs close by themselves. */
  #contextPoolOf(run: string): ContextPool {
    if (this.#contextPools.size > mostKnownRuns) this.#contextPools.clear();
    return getOrInsert(this.#contextPools, run, () => new ContextPool());
  }

  async #take(ref: TaskRef): Promise<Requeue | undefined> {
    const {leaseMs, signal} = this.options;
    const membership = this.#membership;
    if (membership.info.pages === 0) return {delayMs: 0};
    if (!membership.peers.has(ref.watcher)) await untilAborted(membership.refresh(), signal);
    const watcher = membership.peers.get(ref.watcher);
    // The task of a watcher that has gone is thrown away. One that is back queues it again.
    if (!watcher) return undefined;
    if (watcher.silentMs > freshMs) return {delayMs: freshMs};
    const channel = new Channel(membership, ref, Math.min(leaseMs / 8, refreshMs));
    this.#channels.set(channel.id, channel);
    try {
      const requeue = await processTask(channel, {
        ...this.options,
        worker: membership.info.name,
        contextPoolOf: runId => this.#contextPoolOf(`${ref.watcher} ${runId}`),
      });
      if (!requeue) this.#backoff.reset();
      return requeue;
    } finally {
      channel.close();
      this.#channels.delete(channel.id);
    }
  }
}
