import {isCurrent} from '../../browser/indexed-page.js';
import {engineFacts} from '../../model/engines.js';
import {Fault, isFault} from '../../model/errors.js';
import type {ReportedTest} from '../../model/report/report.js';
import type {Ledger} from '../ledger.js';
import {reuseOrRun} from '../reuse/reuse-or-run.js';
import type {PageState} from '../states/page-state.js';
import type {States} from '../states/states.js';
import {clearResult, recordPrevention, recordResult} from './record-test.js';
import {readyEngine, runEngine, type TestNotes} from './run-engine.js';

type TestOutcome = 'success' | 'prevented' | 'timedOut';

/** Performs test acts, and sees to it that all the results of one state come from one document. */
export class Tester {
  readonly #ledger: Ledger;
  readonly #states: States;

  constructor(ledger: Ledger, states: States) {
    this.#ledger = ledger;
    this.#states = states;
  }

  async perform(index: number, findState: () => Promise<PageState>): Promise<void> {
    const ledger = this.#ledger;
    this.#keepEarlierPerformance(index);
    const act = this.#actAt(index);
    let outcome: TestOutcome = 'prevented';
    let startTime = Date.now();
    try {
      const state = await findState();
      startTime = Date.now();
      outcome = await this.#testUntilStill(index, state);
    } catch (error) {
      recordPrevention(ledger, act, ledger.absorb(error));
    }
    const endTime = Date.now();
    Object.assign(act, {what: engineFacts[act.which].name, startTime, endTime});

    const {scope} = act.data ?? {};
    if (scope && !scope.applied) ledger.warn(`Act ${index} tested the whole page: ${scope.reason}`);
    const {type, which, checkpoint} = act;
    ledger.emit({
      event: 'actEnd',
      index,
      type,
      which,
      checkpoint,
      elapsedMs: endTime - startTime,
      outcome,
    });
  }

  async #testUntilStill(index: number, state: PageState): Promise<TestOutcome> {
    const batch = [index];
    for (;;) {
      let outcome: TestOutcome | 'moved' = 'success';
      for (const next of batch) {
        outcome = await this.#testOnce(next, state);
        if (outcome === 'moved') break;
      }
      if (outcome !== 'moved') return outcome;

      const earlier = state.tests.splice(0).filter(tested => !batch.includes(tested));
      batch.unshift(...earlier);
      // Their results describe a document that is gone, whether or not another can be read.
      for (const stale of batch)
        recordPrevention(this.#ledger, this.#actAt(stale), 'The page kept navigating by itself.');
      await this.#states.retake(state);
    }
  }

  async #testOnce(
    index: number,
    state: PageState,
    mayRetry = true,
  ): Promise<TestOutcome | 'moved'> {
    const ledger = this.#ledger;
    const act = this.#actAt(index);
    clearResult(act);
    act.actualURL = state.url;
    if (ledger.catalogues) act.checkpoint = state.checkpointIndex;

    const notes: TestNotes = {};
    const browserID = act.launch?.browserID ?? state.route.browserID;
    const plan = {state, browserID, isShowing: this.#states.isShowing(state)};
    const result = await this.#refuseDoubtful(state)
      .then(() => readyEngine(ledger, act.which))
      .then(engine =>
        reuseOrRun(ledger, {engine, index, state}, () =>
          runEngine(ledger, engine, act, plan, notes),
        ),
      )
      .catch((error: unknown) => ({error, message: ledger.absorb(error)}));
    if (await this.#hasMoved(state)) return 'moved';
    // A browser can be killed from outside, so a lost page is given one more chance.
    if ('error' in result && isFault(result.error, 'page-lost') && mayRetry) {
      return this.#testOnce(index, state, false);
    }

    state.tests.push(index);
    if (!('error' in result)) {
      recordResult(ledger, act, state, result, notes);
      return 'success';
    }
    recordPrevention(ledger, act, result.message, notes);
    const brokeDown = !isFault(result.error, 'unavailable', 'prevented');
    if (brokeDown && ledger.context.settings.abortAssertively) ledger.abort(index, result.message);
    return isFault(result.error, 'timeout') ? 'timedOut' : 'prevented';
  }

  /** The faults of an error page or a login form would be taken for those of the page asked for. */
  async #refuseDoubtful({doubts, reservation, loginDoubt}: PageState): Promise<void> {
    const mayLogIn = this.#ledger.job.acts.some(({type}) => type === 'text');
    const doubt = doubts.find(one => one !== reservation) ?? (mayLogIn ? undefined : loginDoubt);
    if (doubt) throw new Fault('prevented', doubt);
  }

  async #hasMoved(state: PageState): Promise<boolean> {
    if (!this.#states.isShowing(state)) return false;
    try {
      return !(await isCurrent(state.survey));
    } catch (error) {
      this.#ledger.absorb(error);
      // A page that no longer answers would make every later test wait in vain.
      if (isFault(error, 'timeout')) await state.survey.tab.close();
      return false;
    }
  }

  /** A `next` loop may come back to a test act, whose findings from last time must not be lost. */
  #keepEarlierPerformance(index: number): void {
    const act = this.#actAt(index);
    if (!act.data) return;
    const copyIndex = this.#ledger.report.acts.push({...act, repeatOf: index}) - 1;
    this.#states.renumberTest(index, copyIndex);
    clearResult(act);
  }

  #actAt(index: number): ReportedTest {
    return this.#ledger.report.acts[index] as ReportedTest;
  }
}
