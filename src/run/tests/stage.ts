import type {IndexedPage} from '../../browser/indexed-page.js';
import {interactionsOf} from '../../checkpoints/route.js';
import type {BorrowRequest} from '../../engines/engine.js';
import type {BrowserId, Isolation} from '../../model/job/fields.js';
import type {ReplayRecord} from '../../model/report/results.js';
import type {Ledger} from '../ledger.js';
import type {PageState, StandIn} from '../states/page-state.js';
import {choosePage, type PageKind, sharesLivePage} from './page-choice.js';
import {makeStandIn} from './stand-in.js';

export interface StagePlan {
  state: PageState;
  browserID: BrowserId;
  /** The page on which the state was read still shows it. */
  isShowing: boolean;
  signal: AbortSignal;
}

/** Gives one test act its pages, and clears up after it. */
export class Stage {
  /** Of the first replayed page that the test used. */
  replay: ReplayRecord | undefined;
  readonly #ledger: Ledger;
  readonly #plan: StagePlan;
  readonly #isolation: Isolation;
  /** Pages that outlive the test, and on which an engine that overran must be stopped. */
  readonly #shared = new Set<IndexedPage>();
  #observed: StandIn | undefined;
  #borrowed: StandIn | undefined;

  constructor(ledger: Ledger, plan: StagePlan) {
    this.#ledger = ledger;
    this.#plan = plan;
    this.#isolation = ledger.report.jobData.isolation;
  }

  async observe(): Promise<IndexedPage> {
    const {state, browserID} = this.#plan;
    const kind = this.#choose({operates: false});
    if (kind === 'live') return this.#share(state.survey);
    if (!sharesLivePage(this.#isolation) || browserID !== state.route.browserID) {
      this.#observed ??= await this.#open(kind);
      return this.#observed.survey;
    }
    if (!state.standIn || state.standIn.survey.tab.isLost) {
      await state.standIn?.session.close();
      state.standIn = await this.#open(kind);
    }
    this.replay ??= state.standIn.replay;
    return this.#share(state.standIn.survey);
  }

  async borrow(request: BorrowRequest = {}): Promise<IndexedPage> {
    await this.#borrowed?.session.close();
    const isOrdinary = request.stealth === undefined && request.blocks === undefined;
    // A page that only this test has looked at is still fresh.
    const unused = isOrdinary && this.#observed?.session.seal ? this.#observed : undefined;
    if (unused) this.#observed = undefined;
    this.#borrowed = unused ?? (await this.#open(this.#choose({operates: true}), request));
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

  #choose({operates}: {operates: boolean}): PageKind {
    const {state, browserID, isShowing} = this.#plan;
    return choosePage({
      operates,
      isolation: this.#isolation,
      isShowing,
      inOtherBrowser: browserID !== state.route.browserID,
      hasInteractions: interactionsOf(state.route).length > 0,
      replayWrites: this.#ledger.job.replayWrites === true,
    });
  }

  #share(page: IndexedPage): IndexedPage {
    this.#shared.add(page);
    return page;
  }

  async #open(kind: PageKind, request: BorrowRequest = {}): Promise<StandIn> {
    const {state, browserID, signal} = this.#plan;
    signal.throwIfAborted();
    const standIn = await makeStandIn(this.#ledger, state, browserID, {
      ...request,
      sealedBy: kind === 'sealed' ? state.recording : undefined,
      dedicated: this.#isolation === 'process',
      signal,
    });
    if (signal.aborted) {
      // The test is over, and has been cleared up without this page.
      await standIn.session.close();
      throw signal.reason;
    }
    this.replay ??= standIn.replay;
    return standIn;
  }
}
