import {evaluate} from '../acts/conditions.js';
import {readLinks} from '../browser/links.js';
import type {EngineId} from '../model/engines.js';
import {isFault} from '../model/errors.js';
import type {ActOf} from '../model/job/acts.js';
import {limits} from '../model/limits.js';
import {
  isTest,
  type ReportedAct,
  type ReportedStep,
  type ReportedTest,
} from '../model/report/report.js';
import {stopwatch} from '../system/deadline.js';
import {FlowControl} from './flow-control.js';
import type {PageState} from './states/page-state.js';
import {takeStep} from './steps.js';
import {stateToTest} from './tests/aim.js';
import {headStart} from './tests/head-start.js';
import {impliedAct} from './tests/implied.js';
import {measuresVitals, vitalsMeter} from './vitals/measure.js';
import type {Walk} from './walk.js';

/** Opens the job's target, and makes it checkpoint 0. Without that, a job that catalogues is aborted. */
export async function openTarget(
  {ledger, journey, states}: Walk,
  implied: EngineId[],
): Promise<void> {
  const {job, report, catalogues} = ledger;
  const elapsed = stopwatch();
  if (catalogues) ledger.emit({event: 'catalogStart'});
  const {watcher} = ledger.context;
  let start: PageState | undefined;
  try {
    const around = vitalsMeter(ledger) ?? headStart(ledger, implied);
    const options = {
      around,
      timesPaints: measuresVitals(job),
      yieldsWhenBusy: watcher !== undefined,
      redirectBar: watcher?.redirectBar,
    };
    const arrival = await journey.launch(job.target.url ?? '', job.browserID, options);
    watcher?.onArrival(arrival);
    start = await states.checkpoint('start', null);
  } catch (error) {
    const message = ledger.absorb(error);
    watcher?.onUnreached(error);
    journey.unreached = message;
    ledger.setBack({effect: 'inconclusive', source: 'page', message});
    // Without the browser each test is prevented in turn, and says how to install it.
    if (catalogues && !isFault(error, 'unavailable')) ledger.abort('none', message);
  }
  if (start)
    watcher?.onRead({
      url: start.url,
      links: watcher.crawlRules ? await readLinks(start.survey) : [],
    });
  if (!catalogues) return;
  report.catalog = ledger.catalog.catalog;
  ledger.emit({event: 'catalogEnd', elapsedMs: elapsed()});
}

/** Performs the job's acts, and at each checkpoint the tests that its `engines` imply. */
export async function performActs(walk: Walk, implied: EngineId[]): Promise<void> {
  const {ledger, journey, states} = walk;
  const {acts, jobData} = ledger.report;
  const ownCount = ledger.job.acts.length;
  const flow = new FlowControl(acts.slice(0, ownCount));
  await performImplied(walk, implied);

  let performed = 0;
  for (let index = 0; index >= 0 && index < ownCount && !jobData.aborted; ) {
    if (++performed > limits.acts) {
      return ledger.abort(
        index,
        `More than ${limits.acts} acts were performed. A next act may loop for ever.`,
      );
    }
    const act = acts[index] as ReportedAct;
    ledger.actIndex = index;
    if (!flow.admits(index)) {
      leaveOut(act, flow.failedAt);
      index++;
      continue;
    }
    announce(walk, act, index);
    if (act.type === 'test') await performTest(walk, act, index);
    else if (act.type !== 'next') await takeStep(walk, act, index);
    const isUntested = states.latest?.tests.length === 0 && !journey.unreached;
    if (act.type === 'checkpoint' && isUntested) await performImplied(walk, implied);
    const next = act.type === 'next' ? jump(act, index, acts, flow.isStopped) : index + 1;
    flow.note(index);
    index = next;
  }

  const hasEnded = !jobData.aborted && !journey.unreached && flow.failedAt === undefined;
  if (implied.length > 0 && hasEnded && (await states.changeSinceLatest()))
    await performImplied(walk, implied);
}

/** An act that a loop has performed before keeps that result. */
function leaveOut(act: ReportedAct, failedAt: number | undefined): void {
  if (isTest(act)) return;
  const error = `Not reached, because act ${failedAt} failed.`;
  act.result ??= {success: false, notReached: true, error};
}

async function performImplied(walk: Walk, engines: EngineId[]): Promise<void> {
  const {report} = walk.ledger;
  for (const engine of engines) {
    const act = impliedAct(engine);
    const index = report.acts.push(act) - 1;
    if (report.jobData.aborted) continue;
    announce(walk, act, index);
    await performTest(walk, act, index);
  }
}

function performTest(walk: Walk, act: ReportedTest, index: number): Promise<void> {
  return walk.tester.perform(index, () => stateToTest(walk, act, index));
}

function announce({ledger}: Walk, act: ReportedAct, index: number): void {
  ledger.emit({
    event: 'actStart',
    index,
    type: act.type,
    which: 'which' in act ? act.which : undefined,
  });
}

/** Performs a `next` act. An index outside the acts ends them. */
function jump(
  act: ActOf<'next'> & ReportedStep,
  index: number,
  acts: ReportedAct[],
  isStopped: boolean,
): number {
  const earlier = acts.findLast((other, position) => position < index && other.type !== 'next');
  const {property, relation, criterion, actual, passed} = evaluate(act.if, earlier?.result);
  const jumpRequired = passed && earlier?.result !== undefined;
  act.result = {property, relation, criterion, value: actual, jumpRequired};
  act.endTime = Date.now();
  if (!jumpRequired) return index + 1;
  const named = act.next === undefined ? -1 : acts.findIndex(({name}) => name === act.next);
  const target = act.jump === undefined ? named : act.jump === 0 ? -1 : index + act.jump;
  // A loop whose steps are left out would never end.
  return isStopped && target >= 0 && target <= index ? index + 1 : target;
}
