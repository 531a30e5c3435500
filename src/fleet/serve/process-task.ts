import type {Fault} from '../../model/errors.js';
import {limits} from '../../model/limits.js';
import {untilAborted, withDeadline} from '../../system/deadline.js';
import {GracePeriod} from '../../system/grace-period.js';
import {WriteLog} from '../../system/write-log.js';
import {hostFaultOf} from '../../worker/host-fault.js';
import type {Ending, Notice} from '../../worker/notices.js';
import type {Runner} from '../../worker/runner.js';
import {beginReply, toFailure} from '../protocol.js';
import {type AssignmentContext, runAssignment} from './assignment.js';
import type {Channel} from './channel.js';

export interface ProcessTaskOptions extends Pick<AssignmentContext, 'worker' | 'contextPoolOf'> {
  runner: Runner;
  leaseMs: number;
  signal: AbortSignal;
  onNotice(notice: Notice): void;
}

/** The task is to go back into the queue. */
export interface Requeue {
  delayMs: number;
  hostFault?: Fault | undefined;
}

const releaseDeadline = {ms: 2000, message: 'The watcher does not answer.'};

/** Asks the watcher for a task's assignment, runs it, and sends back what came of it. */
export async function processTask(
  channel: Channel,
  options: ProcessTaskOptions,
): Promise<Requeue | undefined> {
  const {runner, worker, contextPoolOf, leaseMs, onNotice} = options;
  const grace = new GracePeriod(options.signal, limits.graceMs, [channel.closed]);
  const {signal} = grace;
  let subject: {name: string; runId: string} | undefined;
  const onStart = (name: string, runId: string): void => {
    subject = {name, runId};
    onNotice({kind: 'started', ...subject, attempt: 1, warnings: []});
  };
  const end = (ending: Ending): void => subject && onNotice({...ending, ...subject});
  try {
    const answer = beginReply.parse(await untilAborted(channel.ask('begin', {leaseMs}), signal));
    if ('delayMs' in answer) return answer;
    channel.hasAssignment = true;
    const store = async (act: number): Promise<void> => void (await channel.ask('write', act));
    const writes = new WriteLog({store, grace});
    const {settings} = runner;
    const pool = await runner.start();
    const context = {settings, pool, signal, channel, writes, worker, contextPoolOf, onStart};
    const [topic, content] = await runAssignment(answer.assignment, context).then(
      result => ['result', result] as const,
      error => {
        // Such a task waits for another worker.
        if (signal.aborted || hostFaultOf(error)) throw error;
        return ['failure', toFailure(error)] as const;
      },
    );
    await untilAborted(channel.flush(), signal);
    await untilAborted(channel.ask(topic, content), signal);
    end({kind: 'returned'});
    return undefined;
  } catch (error) {
    end({kind: 'released'});
    if (channel.closed.aborted) return undefined;
    const hostFault = signal.aborted ? undefined : hostFaultOf(error);
    const failure = hostFault && toFailure(hostFault);
    await withDeadline(releaseDeadline, () => channel.ask('release', failure)).catch(() => {});
    return {delayMs: 0, hostFault};
  } finally {
    grace.close();
  }
}
