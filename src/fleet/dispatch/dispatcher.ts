import {randomUUID} from 'node:crypto';
import {Queue} from 'bullmq';
import {Fault} from '../../model/errors.js';
import {stopwatch} from '../../system/deadline.js';
import {request, type Task, type Ticket} from '../protocol.js';
import {freshMs, type Joining, type Lane, Membership, patienceMs} from '../wire/membership.js';
import {type Commission, Errand} from './errand.js';

const laneOf: Record<Task['kind'], Lane> = {
  job: 'pages',
  page: 'pages',
  fetch: 'pages',
  'log-in': 'logins',
  probe: 'logins',
  screen: 'logins',
};

/** Issues a ticket for each errand, and answers the workers that draw them. */
export class Dispatcher {
  /** Hears each second how many pages the workers can have in work. */
  onSize = (_pages: number): void => {};
  readonly membership: Membership;
  readonly #queues = new Map<Lane, Queue<Ticket>>();
  readonly #errands = new Map<string, {errand: Errand; lane: Lane}>();
  #sinceWorker = stopwatch();

  constructor(joining: Joining) {
    this.membership = new Membership('watcher', joining);
    this.membership.post.onLetter = (from, content) => void this.#answer(from, content);
    this.membership.onRollCall = () => this.#review();
  }

  get size(): number {
    const workers = [...this.membership.partners.values()];
    return workers.reduce((sum, {pages, silentMs}) => sum + (silentMs < freshMs ? pages : 0), 0);
  }

  /** Gives what the worker sent, unchecked. Rejects as the work did, or with a `host` fault. */
  async send(commission: Commission): Promise<unknown> {
    const {signal} = commission.context;
    signal.throwIfAborted();
    const id = randomUUID();
    const errand = new Errand(commission, () => this.membership.steadyMs);
    const callOff = (): void => errand.fail(signal.reason);
    const lane = laneOf[commission.order.task.kind];
    signal.addEventListener('abort', callOff);
    this.#errands.set(id, {errand, lane});
    this.#tend(id, errand, lane);
    try {
      return await errand.result;
    } finally {
      signal.removeEventListener('abort', callOff);
      this.#errands.delete(id);
    }
  }

  close(): Promise<void> {
    return this.membership.leave(() =>
      Promise.all([...this.#queues.values()].map(queue => queue.close())),
    );
  }

  #review(): void {
    if (this.size > 0 || this.membership.steadyMs === 0) this.#sinceWorker = stopwatch();
    this.onSize(this.size);
    for (const [id, {errand, lane}] of this.#errands) this.#tend(id, errand, lane);
  }

  /** BullMQ ignores a ticket that it has already, so issuing one again only mends a loss. */
  #tend(id: string, errand: Errand, lane: Lane): void {
    const {fault, connection, address} = this.membership;
    if (fault) errand.giveUp(fault);
    else if (errand.isInWork || !connection.isUp) return;
    else if (this.size > 0) {
      this.#queueOf(lane)
        .add('errand', {watcher: address, errand: id, suspect: errand.isSuspect}, {jobId: id})
        .catch(error => this.#onRefusal(errand, lane, error));
    } else if (this.#sinceWorker() > patienceMs) {
      const fix = 'Start one with "dropkerb worker --queue", or see what stops it. Jobs wait.';
      errand.giveUp(new Fault('host', `No worker serves the queue at ${connection.name}. ${fix}`));
    }
  }

  #onRefusal(errand: Errand, lane: Lane, error: unknown): void {
    const {connection, steadyMs} = this.membership;
    // A queue that failed while it was being opened stays broken.
    this.#queues
      .get(lane)
      ?.close()
      .catch(() => {});
    this.#queues.delete(lane);
    if (steadyMs < freshMs) return;
    const cause = connection.describe(error);
    errand.giveUp(new Fault('host', `The queue at ${connection.name} takes no page: ${cause}.`));
  }

  #queueOf(lane: Lane): Queue<Ticket> {
    const [name, options] = this.membership.queueOf(lane);
    const queue =
      this.#queues.get(lane) ??
      new Queue<Ticket>(name, {
        ...options,
        defaultJobOptions: {removeOnComplete: true, removeOnFail: true},
        streams: {events: {maxLen: 100}},
      }).on('error', () => {});
    this.#queues.set(lane, queue);
    return queue;
  }

  async #answer(from: string, content: unknown): Promise<void> {
    const {data} = request.safeParse(content);
    if (!data) return;
    const response = await this.#errands.get(data.errand)?.errand.respond(from, data);
    const {line, number} = data;
    await this.membership.post.send(from, {line, number, ...(response ?? {isOver: true})});
  }
}
