import type {Response} from 'playwright';
import {isInteraction, type PageAct} from '../../acts/actor.js';
import {failureOf, performAct} from '../../acts/perform.js';
import type {SealSource} from '../../browser/seal/seal.js';
import type {Session} from '../../browser/session/session.js';
import type {WriteGate} from '../../browser/session/write-gate.js';
import {isSameUrl} from '../../browser/visit/arrival.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import {settleAgain} from '../../browser/visit/settle.js';
import {type Arrival, visitFromFlow} from '../../browser/visit/visit.js';
import {replay} from '../../checkpoints/replay.js';
import type {Route} from '../../checkpoints/route.js';
import {snapshotStorage} from '../../checkpoints/storage.js';
import {Fault} from '../../model/errors.js';
import type {BrowserId} from '../../model/job/fields.js';
import type {Job} from '../../model/job/job.js';
import type {ActResult} from '../../model/report/results.js';
import {absorb} from '../absorb.js';
import type {RunInputs} from '../inputs.js';
import type {RunRecorder} from '../recorder.js';
import {LivePage, type LiveVisit} from '../visitor/live-page.js';
import {LoginRedirects} from './login-redirects.js';
import {RouteRecorder} from './route-recorder.js';

/** Two equal counts mean that nothing was done in between. */
export type ActCounts = Record<'navigations' | 'interactions' | 'waits', number>;

/** Drives the live page: the one session on the site itself, in which the job's acts are performed. */
export class LiveFlow {
  readonly loginRedirects = new LoginRedirects();
  launchActIndex: number | null = null;
  /** Why there is no page to act on, if there is none. */
  unreached: string | undefined = 'No page has been opened.';
  readonly #counts: ActCounts = {navigations: 0, interactions: 0, waits: 0};
  #target: Job['target'];
  #browserID: BrowserId;
  #session: Session | undefined;
  #route: RouteRecorder | undefined;

  /** There is no gate where the job interacts with nothing, or allows its writes to be repeated. */
  constructor(
    private readonly inputs: RunInputs,
    private readonly recorder: RunRecorder,
    private readonly writeGate: WriteGate | undefined,
  ) {
    this.#target = inputs.job.target;
    this.#browserID = inputs.job.browserID;
  }

  get session(): Session {
    if (!this.#session || this.unreached) throw this.#noPage();
    return this.#session;
  }

  /** The browser that last reached a page, which is not the job's if the site refused that. */
  get browserID(): BrowserId {
    return this.#browserID;
  }

  /** What a launch that names no URL opens. */
  get targetUrl(): string {
    return this.#target.url ?? '';
  }

  get counts(): ActCounts {
    return {...this.#counts};
  }

  get arrival(): Arrival {
    return this.#currentRoute.arrival;
  }

  /** The way to the page as it is now. */
  get route(): Route {
    return this.#currentRoute.routeIn(this.session.choice.id);
  }

  /** What answers a sealed replay of that route. */
  get recording(): SealSource {
    return {record: this.session.record, phase: this.#currentRoute.phase};
  }

  retarget(change: Partial<Job['target']> | undefined): void {
    this.#target = {...this.#target, ...change};
    this.recorder.setTarget(this.#target);
  }

  /** Whether a launch would only load again what is there. */
  isFreshAt(url: string, browserID: BrowserId): boolean {
    if (this.unreached || this.#counts.navigations !== 1 || this.route.steps.length > 0)
      return false;
    const {choice, tab} = this.session;
    const asked = [this.arrival.requestedUrl, this.inputs.job.target.url ?? ''];
    return choice.id === browserID && !tab.isLost && asked.some(known => isSameUrl(known, url));
  }

  /** Starts again as a new visitor, with no cookies or storage but the job's own. */
  async launch(
    url: string,
    browserID: BrowserId,
    options: Pick<OpenRequest, 'around' | 'timesPaints' | 'yieldsWhenBusy' | 'redirectFilter'> = {},
  ): Promise<Arrival> {
    await this.close();
    const {visitor, login, browsing} = this.inputs;
    return this.#navigate(async () => {
      visitor.assertAuthIsUsable();
      const opened = await (login ?? new LivePage(browsing, undefined)).open({
        url,
        browserID,
        ...options,
        mayChangeBrowser: true,
        mindsFailedLoads: this.#counts.interactions === 0,
        writeGate: this.writeGate,
      });
      this.#session = opened.session;
      return opened;
    });
  }

  async goTo(url: string, index: number): Promise<Arrival> {
    const session = this.#session;
    if (!session) return this.launch(url, this.#browserID);
    const storage = await snapshotStorage(session).catch(error => {
      const cause = absorb(error, this.inputs.signal);
      this.recorder.warn(`Replays of ${url} lack the cookies and storage: ${cause}`);
      return undefined;
    });
    const [before, shown] = [this.#route, this.#document];
    const arrival = await this.#navigate(async () => {
      if (session.tab.isLost) await session.switchTo(await session.context.newPage());
      session.network.touch();
      session.record.phase++;
      const mayRepeat = this.#counts.interactions === 0;
      return {arrival: await visitFromFlow(session.tab, url, mayRepeat), storage};
    });
    // A new fragment keeps the document, and with it all that the acts before have done.
    if (before?.hasInteracted && shown === this.#document) {
      before.add({index, act: {type: 'url', which: url}, phase: session.record.phase});
      this.#route = before;
    }
    return arrival;
  }

  async perform(act: PageAct, index: number): Promise<ActResult> {
    const route = this.#currentRoute;
    const {session} = this;
    if (isInteraction(act)) {
      route.beforeInteraction(this.#writes);
      session.record.phase++;
      await session.tab.call('watch writes', async () =>
        this.writeGate?.beforeInteraction(session.context, index),
      );
    }
    const result = await performAct(act, session, this.recorder.counters);
    if (failureOf(result) || result.skipped) return result;
    route.add({index, act, phase: session.record.phase});
    const field = result.attributes as {type: string} | undefined;
    if (field?.type === 'password')
      this.loginRedirects.notePassword(this.#counts.navigations, this.#document);
    this.#counts[isInteraction(act) ? 'interactions' : 'waits']++;
    return result;
  }

  noteLoginForm(doubt: string): void {
    this.loginRedirects.noteForm(this.#counts.navigations, doubt, this.#document);
  }

  /** Lets the page come to rest. Replays pause at the same place. */
  async settle(): Promise<void> {
    await settleAgain(this.session.tab);
    this.#currentRoute.add('settle');
  }

  /** Brings back a page that crashed, or that was closed to stop an engine, where that is safe. */
  async recover(): Promise<void> {
    if (this.unreached || !this.session.tab.isLost) return;
    const {route, session} = this;
    const {browsing, signal} = this.inputs;
    try {
      if (await session.returnToOpener()) return;
      if (this.#currentRoute.wouldRepeatWrite(this.#writes)) {
        throw new Fault(
          'page-lost',
          'The page was lost, and going back to it would repeat a write to the site.',
        );
      }
      await session.close();
      this.#session = (await replay(browsing, route, {writeGate: this.writeGate})).session;
      this.#currentRoute.phase = 0;
      this.recorder.warn(
        'The page was lost, and was brought back by replaying the acts that led to it.',
      );
    } catch (error) {
      this.unreached = absorb(error, signal);
    }
  }

  async close(use?: 'read-only'): Promise<void> {
    await this.#session?.close(use);
    this.#session = undefined;
  }

  get #writes(): number {
    return this.writeGate?.writes ?? 0;
  }

  get #document(): Response | undefined {
    return this.#session?.documentResponse(this.#session.tab.page);
  }

  get #currentRoute(): RouteRecorder {
    if (!this.#route) throw this.#noPage();
    return this.#route;
  }

  #noPage(): Fault {
    return new Fault('prevented', `There is no page: ${this.unreached}`);
  }

  async #navigate(go: () => Promise<Omit<LiveVisit, 'session'>>): Promise<Arrival> {
    const navigation = ++this.#counts.navigations;
    try {
      const {arrival, storage} = await go();
      this.unreached = undefined;
      const {record, choice, browserVersion} = this.session;
      this.#route = new RouteRecorder(arrival, storage, record.phase);
      if (arrival.loginDoubt) this.loginRedirects.noteForm(navigation, arrival.loginDoubt);
      this.#browserID = choice.id;
      this.recorder.setBrowser(choice.id, browserVersion);
      return arrival;
    } catch (error) {
      this.unreached = absorb(error, this.inputs.signal);
      throw error;
    }
  }
}
