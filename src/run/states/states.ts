import {diffStructure} from '../../analysis/structure-diff.js';
import {indexPage} from '../../browser/indexed-page.js';
import type {Recording} from '../../browser/seal/seal.js';
import {isSameUrl} from '../../browser/visit/arrival.js';
import {settleAgain} from '../../browser/visit/settle.js';
import {readMarkup} from '../../checkpoints/digest.js';
import {replay} from '../../checkpoints/replay.js';
import {beforeInteraction, interactionsOf, type Route} from '../../checkpoints/route.js';
import {Fault} from '../../model/errors.js';
import type {Checkpoint, ElementEntry} from '../../model/report/checkpoints.js';
import {stopwatch} from '../../system/deadline.js';
import type {Journey} from '../journey.js';
import type {Ledger} from '../ledger.js';
import {type CheckpointOrigin, recordCheckpoint} from './checkpoint-record.js';
import {newState, type PageState, requestedUrlOf} from './page-state.js';
import {storePictures} from './picture.js';
import {mostRetakes, readPage} from './read-page.js';

/** Keeps the states that tests can be aimed at: the flow's latest, and one test act's own page. */
export class States {
  readonly #ledger: Ledger;
  readonly #journey: Journey;
  #latest: PageState | undefined;
  #aside: PageState | undefined;
  /** The entries of the checkpoint before the latest, in case the latest has to be read again. */
  #entriesBefore: ElementEntry[] | undefined;

  constructor(ledger: Ledger, journey: Journey) {
    this.#ledger = ledger;
    this.#journey = journey;
  }

  get latest(): PageState | undefined {
    return this.#latest;
  }

  /** Whether the page on which a state was read still shows it, as far as our own acts go. */
  isShowing({isLive, mark, survey, standIn}: PageState): boolean {
    if (survey.tab.isLost) return false;
    if (!isLive) return standIn?.survey === survey;
    const now = this.#journey.mark;
    return mark.navigations === now.navigations && mark.interactions === now.interactions;
  }

  /** What has taken the live page away from the latest state. */
  async changeSinceLatest(): Promise<'navigation' | 'interaction' | 'wait' | undefined> {
    const state = this.#latest;
    const {mark, arrival, session} = this.#journey;
    if (!state) return 'navigation';
    const then = state.mark;
    const reloaded =
      then.interactions === mark.interactions &&
      interactionsOf(state.route).length === 0 &&
      isSameUrl(arrival.url, state.url) &&
      session.choice.id === state.route.browserID;
    if (then.navigations !== mark.navigations && !reloaded) return 'navigation';
    if (then.interactions !== mark.interactions || !state.isLive) return 'interaction';
    if (then.waits === mark.waits) return undefined;
    // A wait changes nothing itself, but it is there because the page does.
    const markup = await indexPage(session.tab, 'inspect')
      .then(readMarkup)
      .catch(() => '');
    return markup === state.markup ? undefined : 'wait';
  }

  /** Makes the live page the next checkpoint. */
  async checkpoint(name: string, actIndex: number | null, implicit = false): Promise<PageState> {
    const {report, catalogues} = this.#ledger;
    const elapsed = stopwatch();
    const index = report.checkpoints?.length ?? 0;
    const announced = catalogues && index > 0;
    if (announced) this.#ledger.emit({event: 'checkpointStart', index, name});
    const state = await this.#readLive(index);
    this.#entriesBefore = index > 0 ? this.#latest?.section?.entries : undefined;
    await this.#replaceLatest(state);
    if (!catalogues) return state;

    const {launchActIndex, arrival} = this.#journey;
    const origin = {index, name, implicit, actIndex, launchActIndex, launchURL: arrival.url};
    const {kind, elapsedMs} = await this.#record(state, origin, elapsed);
    if (announced) this.#ledger.emit({event: 'checkpointEnd', index, name, kind, elapsedMs});
    return state;
  }

  /** In a job without checkpoints, tests go to the page as the latest navigation and waits left it. */
  async followNavigation(): Promise<PageState> {
    const {route, recording} = this.#journey;
    const untouched = beforeInteraction(route);
    const state =
      untouched === route
        ? await this.#readLive(0)
        : await this.#readApart(untouched, 0, recording);
    await this.#replaceLatest(state);
    return state;
  }

  /** The page of a test act with its own target. Acts in a row that name the same page share it. */
  async aside(route: Route): Promise<PageState> {
    const known = this.#aside;
    if (known?.route.url === route.url && known.route.browserID === route.browserID) return known;
    this.#aside = undefined;
    await this.#close(known);
    this.#aside = await this.#readApart(route, null);
    return this.#aside;
  }

  /** Reads a state again because its page moved on by itself. Its tests must then be repeated. */
  async retake(state: PageState): Promise<void> {
    if (state.retakes >= mostRetakes)
      throw new Fault('prevented', 'The page keeps navigating by itself.');
    const {tab} = state.survey;
    const elapsed = stopwatch();
    const left = state.url;
    if (state.section) this.#ledger.catalog.discard(state.section);
    state.section = undefined;
    await settleAgain(tab);
    const reading = await readPage(this.#ledger, tab, {
      checkpointIndex: state.checkpointIndex,
      requestedUrl: requestedUrlOf(state.route),
      withMarkup: state.markup !== undefined,
      hold: ++state.retakes === mostRetakes,
    });
    const wasOwnPage = state.standIn?.survey === state.survey;
    if (!wasOwnPage) await state.standIn?.session.close();
    const standIn = wasOwnPage
      ? {session: tab.session, survey: reading.survey, replay: undefined}
      : undefined;
    // Replays cannot wait for a move that comes at no known time, so they start where it ended.
    const route = requestedUrlOf(state.route) ? {...state.route, url: reading.url} : state.route;
    Object.assign(state, reading, {standIn, route, pictured: undefined});
    this.#noteLogin(state);
    this.#ledger.warn(
      `${left} moved on to ${reading.url} during the scan, which was done again there.`,
    );
    if (state.checkpoint) await this.#record(state, state.checkpoint, elapsed);
  }

  /** Follows a test act's results to another place in the report. */
  renumberTest(from: number, to: number): void {
    for (const {tests} of [this.#latest, this.#aside].filter(state => state !== undefined)) {
      if (tests.includes(from)) tests[tests.indexOf(from)] = to;
    }
  }

  /** Takes the pictures for the HTML report, before an act changes the live page. */
  async leave(followedBy?: 'nothing'): Promise<void> {
    if (this.#latest && this.isShowing(this.#latest))
      await storePictures(this.#ledger, this.#latest, followedBy);
  }

  /** Ends the states that are open, and hands their doubts to the verdict. */
  async close(): Promise<void> {
    const open = [this.#latest, this.#aside];
    [this.#latest, this.#aside] = [undefined, undefined];
    for (const state of open) await this.#close(state);
  }

  async #readLive(checkpointIndex: number): Promise<PageState> {
    const journey = this.#journey;
    await journey.recover();
    if (journey.route.steps.length > 0) await journey.settle();
    const {route, recording, session} = journey;
    const waits = this.#ledger.job.acts.some(({type}) => type === 'wait' || type === 'state');
    const request = {
      checkpointIndex,
      requestedUrl: requestedUrlOf(route),
      withMarkup: checkpointIndex > 0 || waits,
    };
    const reading = await readPage(this.#ledger, session.tab, request);
    return this.#noteLogin(
      newState(reading, {
        route,
        recording,
        checkpointIndex,
        mark: {...journey.mark},
        standIn: undefined,
      }),
    );
  }

  async #readApart(
    route: Route,
    checkpointIndex: number | null,
    sealedBy?: Recording,
  ): Promise<PageState> {
    const {session, arrival} = await replay(this.#ledger.browsing, route, {sealedBy});
    try {
      const request = {checkpointIndex, requestedUrl: arrival.requestedUrl, withMarkup: false};
      const reading = await readPage(this.#ledger, session.tab, request);
      const standIn = {session, survey: reading.survey, replay: undefined};
      const recording = sealedBy ?? {record: session.record, phase: 0};
      return this.#noteLogin(
        newState(reading, {
          route,
          recording,
          checkpointIndex,
          mark: {...this.#journey.mark},
          standIn,
        }),
      );
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** The live page's visitor may still go on to log in; a stand-in never does. */
  #noteLogin(state: PageState): PageState {
    if (state.loginDoubt && state.isLive) this.#journey.noteLoginForm(state.loginDoubt);
    else if (state.loginDoubt) state.doubts.push(state.loginDoubt);
    return state;
  }

  async #record(
    state: PageState,
    origin: CheckpointOrigin,
    elapsed: () => number,
  ): Promise<Checkpoint> {
    const {report, structures} = this.#ledger;
    const checkpoint = await recordCheckpoint(this.#ledger, state, origin, elapsed);
    report.checkpoints ??= [];
    report.checkpoints[origin.index] = checkpoint;
    state.checkpoint = checkpoint;
    if (this.#entriesBefore && state.section) {
      state.structure = diffStructure(this.#entriesBefore, state.section.entries);
      structures[origin.index - 1] = state.structure;
    }
    return checkpoint;
  }

  async #replaceLatest(state: PageState): Promise<void> {
    const before = this.#latest;
    this.#latest = state;
    // An app that was still blank at first, and that the flow waited for, puts nothing in doubt.
    if (before?.checkpointIndex === 0 && before.tests.length === 0) before.doubts = [];
    await this.#close(before);
  }

  async #close(state: PageState | undefined): Promise<void> {
    if (!state) return;
    const ledger = this.#ledger;
    try {
      if (state.section) ledger.catalog.close(state.section, ledger.visitor.accountMask);
      for (const message of state.doubts) {
        const checkpoint = state.checkpointIndex;
        ledger.setBack({effect: 'inconclusive', source: 'page', message, checkpoint});
      }
      if (!state.isLive && this.isShowing(state)) await storePictures(ledger, state, 'nothing');
    } finally {
      await state.standIn?.session.close();
    }
  }
}
