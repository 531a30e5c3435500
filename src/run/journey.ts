import type {Response} from 'playwright';
import {isInteraction, type PageAct} from '../acts/actor.js';
import {failureOf, performAct} from '../acts/perform.js';
import type {Recording} from '../browser/seal/seal.js';
import type {Session} from '../browser/session/session.js';
import type {WriteGate} from '../browser/session/write-gate.js';
import {isSameUrl} from '../browser/visit/arrival.js';
import type {OpenRequest} from '../browser/visit/open-page.js';
import {settleAgain} from '../browser/visit/settle.js';
import {type Arrival, visitFromFlow} from '../browser/visit/visit.js';
import {replay} from '../checkpoints/replay.js';
import {type Belongings, packBelongings, type Route, type Step} from '../checkpoints/route.js';
import {Fault} from '../model/errors.js';
import type {BrowserId} from '../model/job/fields.js';
import type {ActResult} from '../model/report/results.js';
import type {Ledger} from './ledger.js';

/** How far the journey had come. Two equal marks mean that nothing was done in between. */
export interface Mark {
  navigations: number;
  interactions: number;
  waits: number;
}

/** The part of the journey since the latest navigation. */
interface Leg {
  arrival: Arrival;
  belongings: Belongings | undefined;
  steps: Step[];
  /** The phase of the session's record in which the page was loaded. */
  phase: number;
  /** The count of writes before the leg's first interaction. */
  writesBefore: number | undefined;
  /** The document in which a password was typed last. */
  filledIn: Response | undefined;
}

/** The live page: the one visitor whose acts the job performs, and the way that it has come. */
export class Journey {
  readonly mark: Mark = {navigations: 0, interactions: 0, waits: 0};
  launchActIndex: number | null = null;
  /** Why there is no page to act on, if there is none. */
  unreached: string | undefined = 'No page has been opened.';
  /** Navigation → the login form that it was redirected to, unless the flow then filled that in. */
  readonly loginDoubts = new Map<number, string>();
  readonly #ledger: Ledger;
  readonly #writeGate: WriteGate | undefined;
  #session: Session | undefined;
  #leg: Leg | undefined;

  /** There is no gate where the job interacts with nothing, or allows its writes to be repeated. */
  constructor(ledger: Ledger, writeGate: WriteGate | undefined) {
    this.#ledger = ledger;
    this.#writeGate = writeGate;
  }

  get session(): Session {
    if (!this.#session || this.unreached)
      throw new Fault('prevented', `There is no page: ${this.unreached}`);
    return this.#session;
  }

  get arrival(): Arrival {
    return this.#currentLeg.arrival;
  }

  /** The way to the page as it is now. */
  get route(): Route {
    const {arrival, belongings, steps} = this.#currentLeg;
    const browserID = this.session.choice.id;
    return {browserID, url: arrival.requestedUrl, belongings, steps: [...steps]};
  }

  /** What answers a sealed replay of that route. */
  get recording(): Recording {
    return {record: this.session.record, phase: this.#currentLeg.phase};
  }

  /** Whether a launch would only load again what is there. */
  isFreshAt(url: string, browserID: BrowserId): boolean {
    if (this.unreached || this.mark.navigations !== 1 || this.#currentLeg.steps.length > 0)
      return false;
    const {choice, tab} = this.session;
    const asked = [this.arrival.requestedUrl, this.#ledger.job.target.url ?? ''];
    return choice.id === browserID && !tab.isLost && asked.some(known => isSameUrl(known, url));
  }

  /** Starts again as a new visitor, with no cookies or storage but the job's own. */
  async launch(
    url: string,
    browserID: BrowserId,
    options: Pick<OpenRequest, 'around' | 'timesPaints' | 'yieldsWhenBusy' | 'redirectBar'> = {},
  ): Promise<Arrival> {
    await this.close();
    const {visitor, browsing} = this.#ledger;
    return this.#navigate(async () => {
      const entry = await visitor.enter(browsing, {
        url,
        browserID,
        ...options,
        mayChangeBrowser: true,
        mindsFailedLoads: this.mark.interactions === 0,
        writeGate: this.#writeGate,
      });
      this.#session = entry.session;
      return entry;
    });
  }

  async goTo(url: string, index: number): Promise<Arrival> {
    const session = this.#session;
    if (!session) return this.launch(url, this.#ledger.report.browserID);
    const belongings = await packBelongings(session).catch(error => {
      this.#ledger.warn(
        `Replays of ${url} lack the cookies and storage: ${this.#ledger.absorb(error)}`,
      );
      return undefined;
    });
    const [leg, shown] = [this.#leg, session.documentResponse(session.tab.page)];
    const arrival = await this.#navigate(async () => {
      if (session.tab.isLost) await session.switchTo(await session.context.newPage());
      session.network.touch();
      session.record.phase++;
      const mayRepeat = this.mark.interactions === 0;
      return {arrival: await visitFromFlow(session.tab, url, mayRepeat), belongings};
    });
    // A new fragment keeps the document, and with it all that the acts before have done.
    if (leg?.writesBefore !== undefined && shown === session.documentResponse(session.tab.page)) {
      const step: Step = {index, act: {type: 'url', which: url}, phase: session.record.phase};
      this.#leg = {...leg, steps: [...leg.steps, step]};
    }
    return arrival;
  }

  async perform(act: PageAct, index: number): Promise<ActResult> {
    const leg = this.#currentLeg;
    const {session} = this;
    if (isInteraction(act)) {
      leg.writesBefore ??= this.#writes;
      session.record.phase++;
      await session.tab.call('watch writes', async () =>
        this.#writeGate?.beforeInteraction(session.context, index),
      );
    }
    const result = await performAct(act, session, this.#ledger.report.jobData);
    if (failureOf(result) || result.skipped) return result;
    leg.steps.push({index, act, phase: session.record.phase});
    const field = result.attributes as {type: string} | undefined;
    if (field?.type === 'password') {
      leg.filledIn = session.documentResponse(session.tab.page);
      this.loginDoubts.delete(this.mark.navigations);
    }
    this.mark[isInteraction(act) ? 'interactions' : 'waits']++;
    return result;
  }

  noteLoginForm(doubt: string): void {
    const {session} = this;
    const {filledIn} = this.#currentLeg;
    const isBeingFilledIn = filledIn && filledIn === session.documentResponse(session.tab.page);
    if (!isBeingFilledIn) this.loginDoubts.set(this.mark.navigations, doubt);
  }

  /** Lets the page come to rest. Replays pause at the same place. */
  async settle(): Promise<void> {
    await settleAgain(this.session.tab);
    const {steps} = this.#currentLeg;
    if (steps.length > 0 && steps.at(-1) !== 'settle') steps.push('settle');
  }

  /** Brings back a page that crashed, or that was closed to stop an engine, where that is safe. */
  async recover(): Promise<void> {
    if (this.unreached || !this.session.tab.isLost) return;
    const {route, session} = this;
    const leg = this.#currentLeg;
    try {
      if (await session.returnToOpener()) return;
      if (this.#writes > (leg.writesBefore ?? this.#writes)) {
        throw new Fault(
          'page-lost',
          'The page was lost, and going back to it would repeat a write to the site.',
        );
      }
      await session.close();
      const options = {writeGate: this.#writeGate};
      this.#session = (await replay(this.#ledger.browsing, route, options)).session;
      leg.phase = 0;
      this.#ledger.warn(
        'The page was lost, and was brought back by replaying the acts that led to it.',
      );
    } catch (error) {
      this.unreached = this.#ledger.absorb(error);
    }
  }

  async close(use?: 'looked-only'): Promise<void> {
    await this.#session?.close(use);
    this.#session = undefined;
  }

  get #writes(): number {
    return this.#writeGate?.writes ?? 0;
  }

  get #currentLeg(): Leg {
    if (!this.#leg) throw new Fault('prevented', `There is no page: ${this.unreached}`);
    return this.#leg;
  }

  async #navigate(go: () => Promise<Pick<Leg, 'arrival' | 'belongings'>>): Promise<Arrival> {
    this.mark.navigations++;
    try {
      const {arrival, belongings} = await go();
      this.unreached = undefined;
      const {phase} = this.session.record;
      this.#leg = {
        arrival,
        belongings,
        steps: [],
        phase,
        writesBefore: undefined,
        filledIn: undefined,
      };
      if (arrival.loginDoubt) this.noteLoginForm(arrival.loginDoubt);
      const {report} = this.#ledger;
      report.browserID = this.session.choice.id;
      report.run.versions.browser = `${report.browserID} ${this.session.browserVersion}`;
      return arrival;
    } catch (error) {
      this.unreached = this.#ledger.absorb(error);
      throw error;
    }
  }
}
