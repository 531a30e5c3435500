import * as z from 'zod';
import {Fault} from '../../model/errors.js';
import {limits} from '../../model/limits.js';
import {counted} from '../../model/wording.js';
import type {PageContext} from '../../site/executor.js';
import type {StartGate} from '../../site/hosts/traffic.js';
import {stopwatch} from '../../system/deadline.js';
import type {WriteLog} from '../../system/write-log.js';
import type {Lookups} from '../lookups.js';
import * as protocol from '../protocol.js';

/** Something for a worker to do. */
export interface Commission {
  order: protocol.Order;
  context: Pick<PageContext, 'signal' | 'files' | 'onCall' | 'onProgress'> &
    Partial<Pick<PageContext, 'onBusy'>>;
  /** For a task that performs the job's acts. */
  writes?: WriteLog | undefined;
  lookups: Lookups;
  maxAttempts: number;
  gate?: StartGate | undefined;
}

type Response = Omit<protocol.Reply, 'line' | 'number'>;

/** The worker that has the errand. */
interface Holder {
  line: string;
  leaseMs: number;
  silentMs: () => number;
  /** By the request's number, so that one that is repeated is not acted on twice. */
  responses: Map<number, Promise<Response>>;
}

/** After this many, the fault is likely that of all the workers, and the watcher should tell. */
const mostHostFaults = 10;
const over: Response = {isOver: true};

/** A commission, from the watcher's side of the line, until it has a result. */
export class Errand {
  readonly result: Promise<unknown>;
  readonly #commission: Commission;
  /** For how long a worker's letters could have come through. */
  readonly #steadyMs: () => number;
  /** Lines that were put off or replaced. What they say later counts for nothing. */
  readonly #dismissed = new Map<string, Response>();
  #holder: Holder | undefined;
  #hasBegun = false;
  #deaths = 0;
  #hostFaults = 0;
  #writing: Promise<unknown> = Promise.resolve();
  #settle: ((outcome: () => unknown) => void) | undefined;

  constructor(commission: Commission, steadyMs: () => number) {
    this.#commission = commission;
    this.#steadyMs = steadyMs;
    this.result = new Promise<() => unknown>(resolve => {
      this.#settle = resolve;
    }).then(async outcome => {
      // Whoever waits for the result may go on to delete the folder.
      await this.#writing;
      return outcome();
    });
  }

  /** Whether a worker has it, and is still heard from. */
  get isInWork(): boolean {
    const holder = this.#holder;
    return !!holder && Math.min(holder.silentMs(), this.#steadyMs()) < holder.leaseMs / 2;
  }

  /** Whether it may be what killed a worker. */
  get isSuspect(): boolean {
    return this.#deaths > 0 || this.#holder !== undefined;
  }

  fail(error: unknown): void {
    this.#end(() => {
      throw error;
    });
  }

  /** Its job waits for the host fault to pass, unless it may not be started again. */
  giveUp(fault: Fault): void {
    this.fail(this.#mayNotRestart ? this.#outOfAttempts() : fault);
  }

  async respond(from: string, request: protocol.Request): Promise<Response> {
    const line = `${from} ${request.line}`;
    const holder = this.#holder;
    if (!this.#settle) return over;
    if (holder?.line !== line) {
      const isNew = request.topic === 'begin' && !this.#dismissed.has(line);
      if (!isNew) return this.#dismissed.get(line) ?? over;
      return this.#orFail(async () => this.#welcome(line, request));
    }
    holder.silentMs = stopwatch();
    const response = holder.responses.get(request.number) ?? this.#orFail(() => this.#act(request));
    holder.responses.set(request.number, response);
    return response;
  }

  get #mayNotRestart(): boolean {
    return this.#hasBegun && this.#commission.maxAttempts === 1;
  }

  #welcome(line: string, {number, content}: protocol.Request): Response {
    const {order, gate, maxAttempts} = this.#commission;
    const {leaseMs} = protocol.greeting.parse(content);
    // Redis may have lost the lock of a worker that is alive and well.
    if (this.#holder && this.isInWork) return this.#putOff(line, this.#holder.leaseMs / 2);
    if (this.#holder) this.#deaths++;
    this.#dismissHolder();
    this.#assertUnwritten();
    if (this.#deaths >= maxAttempts || this.#mayNotRestart) throw this.#outOfAttempts();
    const laterMs = gate?.() ?? 0;
    if (laterMs > 0) return this.#putOff(line, laterMs);
    const response = {answer: {order}};
    const responses = new Map([[number, Promise.resolve(response)]]);
    this.#holder = {line, leaseMs, silentMs: stopwatch(), responses};
    this.#hasBegun = true;
    return response;
  }

  #putOff(line: string, laterMs: number): Response {
    const response = {answer: {laterMs}};
    this.#dismissed.set(line, response);
    return response;
  }

  #assertUnwritten(): void {
    const cutShort = this.#commission.writes?.cutShortBy(
      'Its worker died, stopped or was cut off.',
    );
    if (cutShort) throw cutShort;
  }

  #dismissHolder(): void {
    if (this.#holder) this.#dismissed.set(this.#holder.line, over);
    this.#holder = undefined;
  }

  async #act({topic, content}: protocol.Request): Promise<Response> {
    if (topic === 'news') this.#hear(protocol.news.parse(content));
    else if (topic === 'file') await this.#write(content);
    else if (topic === 'write')
      await this.#commission.writes?.record(z.int().min(0).max(limits.acts).parse(content));
    else if (topic === 'result') this.#end(() => content);
    else if (topic === 'failure') this.fail(protocol.toError(protocol.failure.parse(content)));
    else if (topic === 'release') this.#takeBack(protocol.failure.optional().parse(content));
    else return this.#lookUp(topic, content);
    return {};
  }

  /** Its worker is stopping, or has met a host fault. That uses up no attempt. */
  #takeBack(fault: protocol.Failure | undefined): void {
    this.#dismissHolder();
    this.#assertUnwritten();
    if (fault && ++this.#hostFaults >= mostHostFaults) {
      this.giveUp(new Fault('host', `Worker after worker has met a fault: ${fault.message}`));
    }
  }

  #hear({calls, events, pauseMs}: protocol.News): void {
    const {onCall, onProgress, onBusy} = this.#commission.context;
    for (const call of calls) onCall?.(call);
    for (const event of events) onProgress?.(event);
    if (pauseMs !== undefined) onBusy?.(pauseMs);
  }

  async #write(content: unknown): Promise<void> {
    const {data} = protocol.file.safeParse(content);
    if (!data) throw new Fault('refused', "A worker sent a file for outside the run's folder.");
    const writing = this.#commission.context.files?.write(data.path, data.bytes);
    this.#writing = Promise.allSettled([this.#writing, writing]);
    await writing;
  }

  /** A lookup's fault is the run's to deal with, as it would be here, unless it is this host's. */
  async #lookUp(topic: string, question: unknown): Promise<Response> {
    const {lookups} = this.#commission;
    if (!Object.hasOwn(lookups, topic)) throw new Error(`A worker asked for "${topic}".`);
    try {
      return {answer: await lookups[topic]?.(question)};
    } catch (error) {
      if (!(error instanceof Fault) || error.code === 'host') throw error;
      return {failure: protocol.toFailure(error)};
    }
  }

  #orFail(respond: () => Promise<Response>): Promise<Response> {
    return respond().catch(error => {
      this.fail(error);
      return over;
    });
  }

  #end(outcome: () => unknown): void {
    this.#settle?.(outcome);
    this.#settle = undefined;
  }

  #outOfAttempts(): Fault {
    const {order, maxAttempts} = this.#commission;
    const why =
      'is out of attempts: its worker died, stalled or was cut off, and maxAttempts allows ' +
      `${counted(maxAttempts, 'attempt')}. It may need too much memory.`;
    return order.task.kind === 'job'
      ? new Fault('invalid-job', `The job ${why} To try again, move it back to todo.`)
      : new Fault('visit', `The page ${why}`);
  }
}
