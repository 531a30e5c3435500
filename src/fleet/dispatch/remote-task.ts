import * as z from 'zod';
import {getOrInsert} from '../../model/collections.js';
import {Fault} from '../../model/errors.js';
import {limits} from '../../model/limits.js';
import {counted} from '../../model/wording.js';
import type {PageContext} from '../../site/executor.js';
import type {StartGate} from '../../site/hosts/throttle.js';
import {stopwatch} from '../../system/deadline.js';
import type {WriteLog} from '../../system/write-log.js';
import type {Lookups} from '../lookups.js';
import * as protocol from '../protocol.js';

export interface RemoteTaskOptions {
  assignment: protocol.Assignment;
  context: Pick<PageContext, 'signal' | 'files' | 'onCall' | 'onProgress'> &
    Partial<Pick<PageContext, 'onBusy'>>;
  /** For a task that performs the job's acts. */
  writes?: WriteLog | undefined;
  lookups: Lookups;
  maxAttempts: number;
  gate?: StartGate | undefined;
}

type ReplyBody = Omit<protocol.TaskReply, 'channel' | 'number'>;

/** The worker that has the task. */
interface TaskOwner {
  channel: string;
  leaseMs: number;
  silentMs: () => number;
  /** By the request's number, so that one that is repeated is not acted on twice. */
  responses: Map<number, Promise<ReplyBody>>;
}

/** After this many, the fault is likely that of all the workers, and the watcher should tell. */
const mostHostFaults = 10;
const over: ReplyBody = {isOver: true};

/**
 * A task at its watcher, until it has a result. BullMQ finds stalled workers, but only this decides
 * who may begin: Redis can lose a lock or a count of attempts, and a write must not happen twice.
 */
export class RemoteTask {
  readonly kind: protocol.Task['kind'];
  readonly result: Promise<unknown>;
  /** Channels that were delayed or replaced. What they say later counts for nothing. */
  readonly #dismissed = new Map<string, ReplyBody>();
  #owner: TaskOwner | undefined;
  #hasBegun = false;
  #deaths = 0;
  #hostFaults = 0;
  #writing: Promise<unknown> = Promise.resolve();
  /** Absent once the task is over. */
  #pending: {resolve(result: unknown): void; reject(error: unknown): void} | undefined;

  constructor(
    private readonly options: RemoteTaskOptions,
    /** For how long a worker's messages could have come through. */
    private readonly connectedMs: () => number,
  ) {
    this.kind = options.assignment.task.kind;
    // Whoever waits for the result may go on to delete the folder.
    this.result = new Promise((resolve, reject) => {
      this.#pending = {resolve, reject};
    }).finally(() => this.#writing);
  }

  /** Whether a worker has it, and is still heard from. */
  get isInWork(): boolean {
    const owner = this.#owner;
    return !!owner && Math.min(owner.silentMs(), this.connectedMs()) < owner.leaseMs / 2;
  }

  /** Whether it may be what killed a worker. */
  get isSuspect(): boolean {
    return this.#deaths > 0 || this.#owner !== undefined;
  }

  fail(error: unknown): void {
    this.#pending?.reject(error);
    this.#pending = undefined;
  }

  /** Its job waits for the host fault to pass, unless it may not be started again. */
  giveUp(fault: Fault): void {
    this.fail(this.#mayNotRestart ? this.#outOfAttempts() : fault);
  }

  async respond(from: string, request: protocol.TaskRequest): Promise<ReplyBody> {
    const channel = `${from} ${request.channel}`;
    const owner = this.#owner;
    if (!this.#pending) return over;
    if (owner?.channel !== channel) {
      const isNew = request.topic === 'begin' && !this.#dismissed.has(channel);
      if (!isNew) return this.#dismissed.get(channel) ?? over;
      return this.#orFail(async () => this.#begin(channel, request));
    }
    owner.silentMs = stopwatch();
    return getOrInsert(owner.responses, request.number, () =>
      this.#orFail(() => this.#act(request)),
    );
  }

  get #mayNotRestart(): boolean {
    return this.#hasBegun && this.options.maxAttempts === 1;
  }

  #begin(channel: string, {number, content}: protocol.TaskRequest): ReplyBody {
    const {assignment, gate, maxAttempts} = this.options;
    const {leaseMs} = protocol.beginRequest.parse(content);
    // Redis may have lost the lock of a worker that is alive and well.
    if (this.#owner && this.isInWork) return this.#delay(channel, this.#owner.leaseMs / 2);
    if (this.#owner) this.#deaths++;
    this.#dismissOwner();
    this.#assertUnwritten();
    if (this.#deaths >= maxAttempts || this.#mayNotRestart) throw this.#outOfAttempts();
    const delayMs = gate?.() ?? 0;
    if (delayMs > 0) return this.#delay(channel, delayMs);
    const response = {answer: {assignment}};
    const responses = new Map([[number, Promise.resolve(response)]]);
    this.#owner = {channel, leaseMs, silentMs: stopwatch(), responses};
    this.#hasBegun = true;
    return response;
  }

  #delay(channel: string, delayMs: number): ReplyBody {
    const response = {answer: {delayMs}};
    this.#dismissed.set(channel, response);
    return response;
  }

  #assertUnwritten(): void {
    const cutShort = this.options.writes?.cutShortBy('Its worker died, stopped or was cut off.');
    if (cutShort) throw cutShort;
  }

  #dismissOwner(): void {
    if (this.#owner) this.#dismissed.set(this.#owner.channel, over);
    this.#owner = undefined;
  }

  async #act({topic, content}: protocol.TaskRequest): Promise<ReplyBody> {
    if (topic === 'progress') this.#onProgress(protocol.progress.parse(content));
    else if (topic === 'file') await this.#write(content);
    else if (topic === 'write')
      await this.options.writes?.record(z.int().min(0).max(limits.acts).parse(content));
    else if (topic === 'result') this.#succeed(content);
    else if (topic === 'failure') this.fail(protocol.toError(protocol.failure.parse(content)));
    else if (topic === 'release') this.#release(protocol.failure.optional().parse(content));
    else return this.#lookUp(topic, content);
    return {};
  }

  /** Its worker is stopping, or has met a host fault. That uses up no attempt. */
  #release(fault: protocol.TaskFailure | undefined): void {
    this.#dismissOwner();
    this.#assertUnwritten();
    if (fault && ++this.#hostFaults >= mostHostFaults) {
      this.giveUp(new Fault('host', `Worker after worker has met a fault: ${fault.message}`));
    }
  }

  #onProgress({calls, events, pauseMs}: protocol.TaskProgress): void {
    const {onCall, onProgress, onBusy} = this.options.context;
    for (const call of calls) onCall?.(call);
    for (const event of events) onProgress?.(event);
    if (pauseMs !== undefined) onBusy?.(pauseMs);
  }

  async #write(content: unknown): Promise<void> {
    const {data} = protocol.file.safeParse(content);
    if (!data) throw new Fault('refused', "A worker sent a file for outside the run's folder.");
    const writing = this.options.context.files?.write(data.path, data.bytes);
    this.#writing = Promise.allSettled([this.#writing, writing]);
    await writing;
  }

  /** A lookup's fault is the run's to deal with, as it would be here, unless it is this host's. */
  async #lookUp(topic: string, question: unknown): Promise<ReplyBody> {
    const {lookups} = this.options;
    if (!Object.hasOwn(lookups, topic)) throw new Error(`A worker asked for "${topic}".`);
    try {
      return {answer: await lookups[topic]?.(question)};
    } catch (error) {
      if (!(error instanceof Fault) || error.code === 'host') throw error;
      return {failure: protocol.toFailure(error)};
    }
  }

  #orFail(respond: () => Promise<ReplyBody>): Promise<ReplyBody> {
    return respond().catch(error => {
      this.fail(error);
      return over;
    });
  }

  #succeed(result: unknown): void {
    this.#pending?.resolve(result);
    this.#pending = undefined;
  }

  #outOfAttempts(): Fault {
    const why =
      'is out of attempts: its worker died, stalled or was cut off, and maxAttempts allows ' +
      `${counted(this.options.maxAttempts, 'attempt')}. It may need too much memory.`;
    return this.kind === 'job'
      ? new Fault('invalid-job', `The job ${why} To try again, move it back to todo.`)
      : new Fault('visit', `The page ${why}`);
  }
}
