import type {Fault} from '../../model/errors.js';
import {limits} from '../../model/limits.js';
import {untilAborted, withDeadline} from '../../system/deadline.js';
import {Grace} from '../../system/grace.js';
import {WriteLog} from '../../system/write-log.js';
import {hostFaultOf} from '../../worker/host-fault.js';
import type {Ending, Notice} from '../../worker/notices.js';
import type {Runner} from '../../worker/runner.js';
import {toFailure, welcome} from '../protocol.js';
import type {Line} from './line.js';
import {type Bench, carryOut} from './tasks.js';

export interface Attendant extends Pick<Bench, 'worker' | 'contextPoolOf'> {
  runner: Runner;
  leaseMs: number;
  signal: AbortSignal;
  onNotice(notice: Notice): void;
}

/** What is to become of the ticket. Without `laterMs` it is used up. */
export interface Parting {
  laterMs?: number;
  hostFault?: Fault | undefined;
}

const farewell = {ms: 2000, message: 'The watcher does not answer.'};

/** Asks the watcher for a ticket's order, carries it out, and sends back what came of it. */
export async function attend(line: Line, attendant: Attendant): Promise<Parting> {
  const {runner, worker, contextPoolOf, leaseMs, onNotice} = attendant;
  const stop = new Grace(attendant.signal, limits.graceMs, [line.over]);
  const {signal} = stop;
  let subject: {name: string; runId: string} | undefined;
  const onStart = (name: string, runId: string): void => {
    subject = {name, runId};
    onNotice({kind: 'started', ...subject, attempt: 1, warnings: []});
  };
  const end = (ending: Ending): void => subject && onNotice({...ending, ...subject});
  try {
    const answer = welcome.parse(await untilAborted(line.ask('begin', {leaseMs}), signal));
    if ('laterMs' in answer) return answer;
    line.startBeating();
    const {settings} = runner;
    const store = async (actIndex: number): Promise<void> =>
      void (await line.ask('write', actIndex));
    const writes = new WriteLog({store, grace: stop});
    const bench = {
      settings,
      pool: await runner.start(),
      signal,
      line,
      writes,
      worker,
      contextPoolOf,
      onStart,
    };
    const [topic, content] = await outcomeOf(carryOut(answer.order, bench), signal);
    await untilAborted(line.flush(), signal);
    await untilAborted(line.ask(topic, content), signal);
    end({kind: 'returned'});
    return {};
  } catch (error) {
    end({kind: 'released'});
    if (line.over.aborted) return {};
    const hostFault = signal.aborted ? undefined : hostFaultOf(error);
    const release = (): Promise<unknown> => line.ask('release', hostFault && toFailure(hostFault));
    await withDeadline(farewell, release).catch(() => {});
    return {laterMs: 0, hostFault};
  } finally {
    stop.close();
  }
}

/** What to tell the watcher. It rejects if the errand is to wait for another worker instead. */
async function outcomeOf(
  work: Promise<unknown>,
  signal: AbortSignal,
): Promise<[topic: string, content: unknown]> {
  try {
    return ['result', await work];
  } catch (error) {
    if (signal.aborted || hostFaultOf(error)) throw error;
    return ['failure', toFailure(error)];
  }
}
