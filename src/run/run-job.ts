import {isInteraction} from '../acts/actor.js';
import {WriteGate} from '../browser/session/write-gate.js';
import {Fault} from '../model/errors.js';
import type {Act} from '../model/job/acts.js';
import type {Job} from '../model/job/job.js';
import {limits} from '../model/limits.js';
import type {Report} from '../model/report/report.js';
import {LinkedStop, stopwatch} from '../system/deadline.js';
import {WriteLog} from '../system/write-log.js';
import {openTarget, performActs} from './act-loop.js';
import {outlastBrowsers} from './browser-loss.js';
import type {RunContext} from './context.js';
import {finishReport} from './finish.js';
import {Journey} from './journey.js';
import {Ledger} from './ledger.js';
import {States} from './states/states.js';
import {impliedEngines} from './tests/implied.js';
import {Tester} from './tests/tester.js';
import {measuresVitals} from './vitals/measure.js';
import type {Walk} from './walk.js';

export type {RunContext};

/** Acts that leave nothing behind in the tab, such as a mouse pointer. */
const lookingActs: Act['type'][] = ['launch', 'url', 'wait', 'state', 'checkpoint', 'test'];

/**
 * Performs a valid job. Whatever its pages do ends up in the report, which holds no secret.
 * Rejects with a `host` fault, with the signal's reason, as an `invalid-job` if its browsers keep
 * dying, or as `cut-short` if one dies after a write.
 */
export function runJob(job: Job, context: RunContext): Promise<Report> {
  const {writes = new WriteLog()} = context;
  return outlastBrowsers(job, {...context, writes}, given => runOnce(job, given), hadSetback);
}

function hadSetback({verdictReasons}: Report): boolean {
  return verdictReasons.some(({source}) => ['page', 'act', 'engine'].includes(source));
}

async function runOnce(job: Job, context: RunContext): Promise<Report> {
  const elapsed = stopwatch();
  const stop = new LinkedStop([context.signal]);
  const overrun = new Fault(
    'timeout',
    `The job took longer than ${limits.jobMs / 60_000} minutes.`,
  );
  const timer = setTimeout(() => stop.abort(overrun), limits.jobMs);

  const ledger = new Ledger(job, context, stop.signal);
  const journey = new Journey(ledger, writeGateOf(job, context, stop));
  const states = new States(ledger, journey);
  ledger.emit({event: 'jobStart', id: job.id});
  try {
    await walkThrough({ledger, journey, states, tester: new Tester(ledger, states)});
  } catch (error) {
    if (error !== overrun) throw error;
    ledger.abort(ledger.actIndex, overrun.message);
  } finally {
    clearTimeout(timer);
    stop.unlink();
  }
  for (const message of journey.loginDoubts.values()) {
    ledger.setBack({effect: 'inconclusive', source: 'page', message});
  }
  const report = await finishReport(ledger, elapsed());
  ledger.emit({event: 'jobEnd', id: job.id, aborted: report.jobData.aborted});
  return report;
}

/** A write that cannot be recorded is not sent, and ends the run. */
function writeGateOf(job: Job, {writes}: RunContext, stop: AbortController): WriteGate | undefined {
  if (job.replayWrites || !job.acts.some(isInteraction)) return undefined;
  return new WriteGate(async actIndex => {
    stop.signal.throwIfAborted();
    await writes?.record(actIndex).catch(error => stop.abort(error));
    stop.signal.throwIfAborted();
  });
}

async function walkThrough(walk: Walk): Promise<void> {
  const {job, browsing} = walk.ledger;
  const {pool, settings, signal} = browsing;
  const implied = await impliedEngines(job, settings);
  // The turn lasts until the pages are closed, since an idle page's scripts still take time.
  const work = async (share?: () => void): Promise<void> => {
    let use: 'looked-only' | undefined;
    try {
      await openTarget(walk, implied);
      share?.();
      await performActs(walk, implied);
      await walk.states.leave('nothing');
      const onlyLooks = job.acts.every(({type}) => lookingActs.includes(type));
      if (onlyLooks) use = 'looked-only';
    } finally {
      await walk.states
        .close()
        .finally(() => walk.journey.close(use))
        .finally(() => confirmLogin(walk.ledger));
    }
  };
  await (measuresVitals(job)
    ? pool.turns.alone(work, signal)
    : pool.turns.together(() => work(), signal));
}

async function confirmLogin(ledger: Ledger): Promise<void> {
  for (const message of await ledger.visitor.leave(ledger.browsing))
    ledger.setBack({effect: 'inconclusive', source: 'page', message});
}
