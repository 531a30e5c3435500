import type {PageSurvey} from '../../browser/survey.js';
import {interactionsOf} from '../../checkpoints/route.js';
import type {BorrowRequest} from '../../engines/engine.js';
import {Fault} from '../../model/errors.js';
import type {BrowserId, Isolation} from '../../model/job/fields.js';
import type {ReplayRecord} from '../../model/report/results.js';
import type {Ledger} from '../ledger.js';
import type {PageState, StandIn} from '../states/page-state.js';
import {storePictures} from '../states/picture.js';
import {makeStandIn} from './stand-in.js';

export interface StagePlan {
  state: PageState;
  browserID: BrowserId;
  /** The page on which the state was read still shows it. */
  isShowing: boolean;
  /** Nothing that follows needs the live page as it is. */
  isLast: boolean;
  signal: AbortSignal;
}

const writeRefusal =
  'This needs a replay of acts that wrote to the site, and those are not repeated. Make it the ' +
  'last act, or set "replayWrites": true if the site can take the same requests again.';

export function sharesLivePage(isolation: Isolation): boolean {
  return isolation === 'auto' || isolation === 'page';
}

/** Gives one test act its pages, as the isolation level says, and clears up after it. */
export class Stage {
  /** Of the first replayed page that the test used. */
  replay: ReplayRecord | undefined;
  readonly #ledger: Ledger;
  readonly #plan: StagePlan;
  readonly #isolation: Isolation;
  /** Pages that outlive the test, and on which an engine that overran must be stopped. */
  readonly #shared = new Set<PageSurvey>();
  #observed: StandIn | undefined;
  #borrowed: StandIn | undefined;

  constructor(ledger: Ledger, plan: StagePlan) {
    this.#ledger = ledger;
    this.#plan = plan;
    this.#isolation = ledger.report.jobData.isolation;
  }

  async observe(): Promise<PageSurvey> {
    const {state, isShowing} = this.#plan;
    if (!this.#sharesPages) {
      this.#observed ??= await this.#open({});
      return this.#observed.survey;
    }
    if (isShowing) return this.#share(state.survey);
    if (!state.standIn || state.standIn.survey.tab.isLost) {
      await state.standIn?.session.close();
      state.standIn = await this.#open({});
    }
    this.replay ??= state.standIn.replay;
    return this.#share(state.standIn.survey);
  }

  async borrow(request: BorrowRequest = {}): Promise<PageSurvey> {
    const page = await this.#lend(request);
    if (request.sealed) await seal(page);
    return page;
  }

  async #lend(request: BorrowRequest): Promise<PageSurvey> {
    const {state, isShowing, isLast} = this.#plan;
    const isOrdinary = request.stealth === undefined && request.blocks === undefined;
    const withoutReplay =
      this.#isolation === 'page' &&
      interactionsOf(state.route).length > 0 &&
      (isLast || !request.sealed);
    if (
      this.#sharesPages &&
      isShowing &&
      isOrdinary &&
      (withoutReplay || (isLast && !this.#mayReplay))
    ) {
      await storePictures(this.#ledger, state);
      state.disturbed = true;
      return this.#share(state.survey);
    }
    await this.#borrowed?.session.close();
    // A page that only this test has looked at is still fresh.
    const unused = isOrdinary ? this.#observed : undefined;
    if (unused) this.#observed = undefined;
    this.#borrowed = unused ?? (await this.#open(request));
    return this.#borrowed.survey;
  }

  /** Closes the test's own pages, and stops whatever it still runs on shared ones. */
  async clear(): Promise<void> {
    await Promise.all([this.#observed?.session.close(), this.#borrowed?.session.close()]);
    for (const {tab, documents} of this.#shared) {
      const halted = await Promise.all(documents.map(({document}) => document.halt()));
      if (halted.includes(false)) await tab.close();
    }
  }

  get #sharesPages(): boolean {
    const {state, browserID} = this.#plan;
    return sharesLivePage(this.#isolation) && browserID === state.route.browserID;
  }

  get #mayRepeatWrites(): boolean {
    return !sharesLivePage(this.#isolation) || this.#ledger.job.replayWrites === true;
  }

  get #mayReplay(): boolean {
    return this.#mayRepeatWrites || !this.#plan.state.route.wrote;
  }

  #share(page: PageSurvey): PageSurvey {
    this.#shared.add(page);
    return page;
  }

  async #open(request: BorrowRequest): Promise<StandIn> {
    const {state, browserID, signal} = this.#plan;
    signal.throwIfAborted();
    if (!this.#mayReplay) throw new Fault('prevented', writeRefusal);
    const options = {
      ...request,
      dedicated: this.#isolation === 'process',
      readOnly: !this.#mayRepeatWrites,
      signal,
    };
    const standIn = await makeStandIn(this.#ledger, state, browserID, options);
    if (signal.aborted) {
      // The test is over, and has been cleared up without this page.
      await standIn.session.close();
      throw signal.reason;
    }
    this.replay ??= standIn.replay;
    return standIn;
  }
}

/** No route can refuse what goes through a socket that is already open. */
async function seal({tab}: PageSurvey): Promise<void> {
  await tab.session.refuseWrites();
  await tab.document.evaluateInPageWorld('void (WebSocket.prototype.send = () => {})');
}
