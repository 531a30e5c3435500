// One run's use of its job's login: it opens pages with it, and finds out whether it held.

import type {Browsing} from '../../browser/session/browsing.js';
import type {Session} from '../../browser/session/session.js';
import type {Tab} from '../../browser/session/tab.js';
import {VisitFault} from '../../browser/visit/arrival.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import type {Belongings} from '../../checkpoints/route.js';
import {Fault, isFault} from '../../model/errors.js';
import type {Login} from '../../model/job/access.js';
import type {Act} from '../../model/job/acts.js';
import {isLogOut} from '../../model/log-out.js';
import {decideRetry, retrying} from '../../system/retry.js';
import {hasFlow, learnFromPass} from './learn-tokens.js';
import {type Entry, LivePage} from './live-page.js';
import type {Keeper, Pass, Standing} from './login-keeper.js';
import {type Look, lookAt, lookAtNothing} from './look.js';
import {renewalOf} from './renewal.js';

const turnedAway = /^(status40[13]|badRedirection|barredRedirect)$/;

export class Stay {
  readonly #keeper: Keeper;
  readonly #plan: Login;
  readonly #browsing: Browsing;
  readonly #doubts = new Set<string>();
  /** The latest look at each page that was read and is not yet confirmed. */
  readonly #unreviewed = new Map<Session, {passId: number; look: Look}>();
  /** The pass that this run has yet to give back. */
  #pass: Pass | undefined;
  #page: LivePage | undefined;

  constructor(keeper: Keeper, plan: Login, browsing: Browsing) {
    this.#keeper = keeper;
    this.#plan = plan;
    this.#browsing = browsing;
  }

  /** Opens a page. If the login turns out to be lost, it is renewed and the page opened anew. */
  async enter(request: OpenRequest): Promise<Entry> {
    await this.#giveBack(await this.#page?.belongings());
    await this.#reviewAll();
    let earlier: Look | undefined;
    return retrying<Entry>(async attempt => {
      const {id, belongings} = await this.#borrow();
      const page = new LivePage(this.#browsing, belongings);
      try {
        const {look, failure} = await this.#openAndLook(page, request);
        const standing = await this.#keeper.review(id, look, earlier);
        if (standing !== 'lost') {
          // Or a crawl would skip the page, as one that is not for this account.
          if (standing !== 'confirmed' && look.isTurnedAway)
            throw new Fault('prevented', this.#doubtOf(standing, look));
          if (failure) throw failure;
          if (standing !== 'confirmed') this.#doubts.add(this.#doubtOf(standing, look));
          return await this.#goOn(page, request);
        }
        earlier = look;
      } catch (error) {
        await page.close();
        throw error;
      }
      await page.close();
      const retry = decideRetry({level: 'login', cause: 'login-lost', attempt});
      if (retry) return retry;
      throw new Fault('prevented', `The login is lost each time that ${request.url} is opened.`);
    });
  }

  /** What a page that is opened beside the live one starts with. `notePage` takes it back. */
  async belongings(): Promise<Belongings> {
    return (this.#pass ?? (await this.#borrow())).belongings;
  }

  /** Hears of each page that is read. `actIndex` is the job's act that is being performed. */
  async notePage(
    tab: Tab,
    after: Belongings | undefined,
    actIndex: number | 'none',
  ): Promise<void> {
    const {job} = this.#browsing;
    const {session} = tab;
    const live = this.#page?.entry.session === session ? this.#page : undefined;
    const passId = this.#pass?.id;
    // A page that is only looked at was reviewed as it was opened.
    if (passId === undefined || (live && !hasFlow(job))) return;
    if (!hasFlow(job)) await this.#giveBack(after);
    if (actIndex !== 'none' && job.acts.slice(0, actIndex + 1).some(logsOut)) return;
    const look = await lookAt(tab, this.#plan, tab.url, live?.answers());
    // An act may earn a refusal by itself, so one only calls for a look at the login.
    const forbidden = [...look.forbidden, ...look.refused];
    this.#unreviewed.set(session, {
      passId,
      look: {...look, refused: [], forbidden, followsActs: true},
    });
  }

  /** Gives the login back, and says why any page does not count as tested behind it. */
  async end(): Promise<string[]> {
    await this.#giveBack(this.#pass && (await this.#page?.belongings()), true);
    if (!this.#browsing.signal.aborted) await this.#reviewAll();
    return [...this.#doubts];
  }

  async #openAndLook(
    page: LivePage,
    request: OpenRequest,
  ): Promise<{look: Look; failure?: VisitFault}> {
    try {
      const {session, arrival} = await page.open(request);
      return {look: await lookAt(session.tab, this.#plan, arrival.requestedUrl, page.answers())};
    } catch (error) {
      if (!(error instanceof VisitFault)) throw error;
      const isTurnedAway = turnedAway.test(error.reason);
      // Some sites tell a stranger that a private page does not exist.
      if (!isTurnedAway && error.reason !== 'status404') throw error;
      return {look: lookAtNothing(request.url, isTurnedAway), failure: error};
    } finally {
      await this.#giveBack(await page.belongings(), !hasFlow(this.#browsing.job));
    }
  }

  /** A flow goes on using the tokens, so it has them until it ends. */
  async #goOn(page: LivePage, request: OpenRequest): Promise<Entry> {
    this.#page = page;
    if (!hasFlow(this.#browsing.job)) return page.entry;
    const {belongings} = await this.#borrow();
    const own = await page.belongings();
    if (own && !renewalOf(own, belongings)?.isSingleUse) return page.entry;
    await page.close();
    this.#page = undefined;
    const anew = new LivePage(this.#browsing, belongings);
    await anew.open(request);
    this.#page = anew;
    return anew.entry;
  }

  async #borrow(): Promise<Pass> {
    const pass = await this.#keeper.borrow();
    this.#pass = pass;
    learnFromPass(this.#browsing, pass);
    return pass;
  }

  async #giveBack(after: Belongings | undefined, isTrial = false): Promise<void> {
    const pass = this.#pass;
    this.#pass = undefined;
    if (pass) await this.#keeper.giveBack(pass.id, after, isTrial);
  }

  async #reviewAll(): Promise<void> {
    const unreviewed = [...this.#unreviewed.values()];
    this.#unreviewed.clear();
    for (const {passId, look} of unreviewed) {
      const standing = await this.#keeper.review(passId, look).catch(error => {
        // A new login was rejected.
        if (isFault(error, 'prevented')) return 'lost' as const;
        throw error;
      });
      if (standing !== 'confirmed') this.#doubts.add(this.#doubtOf(standing, look));
    }
  }

  #doubtOf(standing: Exclude<Standing, 'confirmed'>, {url, refused}: Look): string {
    const {verify} = this.#plan;
    const causes = {
      lost: 'It was lost during the acts. Run the job again, or give the account longer sessions.',
      'verify-is-public': `A visitor who is not logged in is shown ${verify} too, and the same page. Give "verify" an element that only a logged-in visitor sees.`,
      'no-witness': `The page lacks ${verify}, and the page on which the login landed cannot be opened again. Give "verify" an element that every page shows, or end the login with a "url" act.`,
      'data-refused': `The site refused the page's request for ${refused[0]}, also after a new login. Check that the account may see this page.`,
    };
    return `The login could not be confirmed for ${url}. ${causes[standing]}`;
  }
}

/** What a flow tests after it has logged out on purpose is not behind the login. */
function logsOut(act: Act): boolean {
  const {which = '', selector = ''} = act as {which?: string; selector?: string};
  if (act.type === 'url') return URL.canParse(which) && isLogOut(which);
  return (
    ['link', 'button'].includes(act.type) && isLogOut('about:blank', `${which} ${selector}`.trim())
  );
}
