import {randomUUID} from 'node:crypto';
import {Queue} from 'bullmq';
import {getOrInsert, sumBy} from '../../model/collections.js';
import {Fault} from '../../model/errors.js';
import {stopwatch} from '../../system/deadline.js';
import {type Task, type TaskRef, taskRequest} from '../protocol.js';
import {
  freshMs,
  Membership,
  type MembershipOptions,
  patienceMs,
  type QueueKind,
} from '../transport/membership.js';
import {RemoteTask, type RemoteTaskOptions} from './remote-task.js';

const queueKindOf: Record<Task['kind'], QueueKind> = {
  job: 'pages',
  page: 'pages',
  fetch: 'pages',
  'log-in': 'logins',
  probe: 'logins',
  screen: 'logins',
};

/** Queues a reference to each task, and answers the workers that take them. */
export class Dispatcher {
  /** Hears each second how many pages the workers can have in work. */
  onSize = (_pages: number): void => {};
  readonly membership: Membership;
  readonly #queues = new Map<QueueKind, Queue<TaskRef>>();
  readonly #tasks = new Map<string, RemoteTask>();
  #sinceWorker = stopwatch();

  constructor(options: MembershipOptions) {
    this.membership = new Membership('watcher', options);
    this.membership.mailbox.onMessage = (from, content) => void this.#answer(from, content);
    this.membership.onTick = () => this.#review();
  }

  get size(): number {
    const workers = this.membership.peers.values();
    return sumBy(workers, ({pages, silentMs}) => (silentMs < freshMs ? pages : 0));
  }

  /** Gives what the worker sent, unchecked. Rejects as the work did, or with a `host` fault. */
  async send(options: RemoteTaskOptions): Promise<unknown> {
    const {signal} = options.context;
    signal.throwIfAborted();
    const id = randomUUID();
    const task = new RemoteTask(options, () => this.membership.connectedMs);
    const cancel = (): void => task.fail(signal.reason);
    signal.addEventListener('abort', cancel);
    this.#tasks.set(id, task);
    this.#ensureQueued(id, task);
    try {
      return await task.result;
    } finally {
      signal.removeEventListener('abort', cancel);
      this.#tasks.delete(id);
    }
  }

  close(): Promise<void> {
    const queues = [...this.#queues.values()];
    return this.membership.leave(Promise.all(queues.map(queue => queue.close())));
  }

  #review(): void {
    if (this.size > 0 || this.membership.connectedMs === 0) this.#sinceWorker = stopwatch();
    this.onSize(this.size);
    for (const [id, task] of this.#tasks) this.#ensureQueued(id, task);
  }

  /** BullMQ ignores an id that it has already, so adding a task again only mends a loss. */
  #ensureQueued(taskId: string, task: RemoteTask): void {
    const {fault, connection, address} = this.membership;
    if (fault) task.giveUp(fault);
    else if (task.isInWork || !connection.isUp) return;
    else if (this.size > 0) {
      this.#queueOf(queueKindOf[task.kind])
        .add('task', {watcher: address, taskId, suspect: task.isSuspect}, {jobId: taskId})
        .catch(error => this.#onRefusal(task, error));
    } else if (this.#sinceWorker() > patienceMs) {
      const fix = 'Start one with "dropkerb worker --queue", or see what stops it. Jobs wait.';
      task.giveUp(new Fault('host', `No worker serves the queue at ${connection.name}. ${fix}`));
    }
  }

  #onRefusal(task: RemoteTask, error: unknown): void {
    const {connection, connectedMs} = this.membership;
    const kind = queueKindOf[task.kind];
    // A queue that failed while it was being opened stays broken.
    this.#queues
      .get(kind)
      ?.close()
      .catch(() => {});
    this.#queues.delete(kind);
    if (connectedMs < freshMs) return;
    const cause = connection.describe(error);
    task.giveUp(new Fault('host', `The queue at ${connection.name} takes no page: ${cause}.`));
  }

  #queueOf(kind: QueueKind): Queue<TaskRef> {
    const [name, options] = this.membership.queueOf(kind);
    return getOrInsert(this.#queues, kind, () =>
      new Queue<TaskRef>(name, {
        ...options,
        defaultJobOptions: {removeOnComplete: true, removeOnFail: true},
        streams: {events: {maxLen: 100}},
      }).on('error', () => {}),
    );
  }

  async #answer(from: string, content: unknown): Promise<void> {
    const {data} = taskRequest.safeParse(content);
    if (!data) return;
    const reply = await this.#tasks.get(data.taskId)?.respond(from, data);
    const {channel, number} = data;
    await this.membership.mailbox.send(from, {channel, number, ...(reply ?? {isOver: true})});
  }
}
