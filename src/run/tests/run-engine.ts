import {changedScope} from '../../analysis/scope.js';
import {interactionsOf} from '../../checkpoints/route.js';
import type {Engine, EngineResult, Subject} from '../../engines/engine.js';
import {loadEngine} from '../../engines/index.js';
import {type EngineId, engineFacts} from '../../model/engines.js';
import {Fault} from '../../model/errors.js';
import type {ReportedTest} from '../../model/report/report.js';
import type {ReplayRecord, ScopeRecord} from '../../model/report/results.js';
import {untilAborted, withDeadline} from '../../system/deadline.js';
import type {Ledger} from '../ledger.js';
import type {PageState} from '../states/page-state.js';
import {earlierOutcomes} from './earlier-outcomes.js';
import {sharesLivePage} from './page-choice.js';
import {Stage, type StagePlan} from './stage.js';

/** What is known of a test whether or not its engine finished. */
export interface TestNotes {
  replay?: ReplayRecord | undefined;
  scope?: ScopeRecord | undefined;
}

/** Loads an engine and notes its version. Rejects if this machine lacks something for it. */
export async function readyEngine({report, browsing}: Ledger, id: EngineId): Promise<Engine> {
  const engine = await loadEngine(id);
  const lack = await engine.lacks?.(browsing.settings);
  if (lack) throw new Fault('unavailable', lack);
  report.run.versions.engines[id] = engine.version(browsing.settings);
  return engine;
}

/** Runs one engine on one state, within the engine's time limit. */
export async function runEngine(
  ledger: Ledger,
  engine: Engine,
  act: ReportedTest,
  plan: Omit<StagePlan, 'signal'>,
  notes: TestNotes,
): Promise<EngineResult> {
  const {browsing, job} = ledger;
  notes.scope = scopeOf(act, engine, plan.state);

  const seconds = limitSecondsOf(engine.id, ledger);
  const deadline = {
    ms: seconds * 1000,
    message: `Timed out at ${seconds} seconds`,
    signal: browsing.signal,
  };
  let stage: Stage | undefined;
  const collect = (signal: AbortSignal): Promise<unknown> => {
    stage = new Stage(ledger, {...plan, signal});
    return engine.collect({
      act,
      level: act.implied && (job.engines === 'all' ? 'all' : job.execution.quality.a11y.level),
      wantsNative: job.standard !== 'only',
      scope: notes.scope?.applied ? notes.scope : undefined,
      subject: subjectOf(ledger, plan.state, stage),
      browsing,
      signal,
    });
  };
  const run = (): Promise<unknown> =>
    browsing.timed({kind: 'engine', name: engine.id}, () => withDeadline(deadline, collect));
  // A test that must first replay its page would hold a core while it waits.
  const queues =
    engine.computes && plan.isShowing && sharesLivePage(ledger.report.jobData.isolation);
  try {
    const raw = await (queues ? untilAborted(browsing.pool.cores(run), browsing.signal) : run());
    return engine.normalize(raw, act);
  } finally {
    notes.replay = stage?.replay;
    await stage?.clear();
  }
}

function limitSecondsOf(id: EngineId, {context: {settings}}: Ledger): number {
  const forWaits = id === 'testaro' ? Math.round((6 * settings.waitsMs) / 1000) : 0;
  return Number(
    ((engineFacts[id].limitSeconds + forWaits) * settings.timeoutMultiplier).toFixed(3),
  );
}

function scopeOf(act: ReportedTest, engine: Engine, state: PageState): ScopeRecord | undefined {
  if (act.scope !== 'changed') return undefined;
  const scope = changedScope(state.structure);
  if (!scope.applied || engine.scopable) return scope;
  return {
    ...scope,
    applied: false,
    reason: `${engineFacts[engine.id].name} can only test whole pages.`,
  };
}

function subjectOf({report, catalog}: Ledger, state: PageState, stage: Stage): Subject {
  const earlier = state.tests.map(index => report.acts[index] as ReportedTest);
  return {
    url: state.url,
    isInteraction: interactionsOf(state.route).length > 0,
    entries: state.section?.entries ?? [],
    image: state.image,
    testedBy: earlier
      .filter(({result, data}) => result && !data?.prevented)
      .map(({which}) => which),
    earlierOutcomes: ruleID => earlierOutcomes(earlier, catalog.catalog, ruleID),
    observe: () => stage.observe(),
    borrow: request => stage.borrow(request),
  };
}
