// One run's use of its job's login: it opens pages with it, and finds out whether it held.

import type {Browsing} from '../../browser/session/browsing.js';
import type {Session, Tab} from '../../browser/session/session.js';
import {VisitFault} from '../../browser/visit/arrival.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import type {StorageSnapshot} from '../../checkpoints/storage.js';
import {Fault, isFault} from '../../model/errors.js';
import type {Login} from '../../model/job/access.js';
import type {Act} from '../../model/job/acts.js';
import {hasFlow} from '../../model/job/flow-traits.js';
import {isLogOut} from '../../model/log-out.js';
import {decideRetry, retrying} from '../../system/retry.js';
import {learnFromLogin} from './learn-tokens.js';
import {LivePage, type LiveVisit} from './live-page.js';
import {type LoginEvidence, noEvidence, readEvidence} from './login-evidence.js';
import type {LoginGrant, LoginService, LoginStatus} from './login-manager.js';
import {renewalOf} from './renewal.js';

const turnedAway = /^(status40[13]|badRedirection|barredRedirect)$/;

export class RunLogin {
  readonly #doubts = new Set<string>();
  /** The latest evidence of each page that was read and is not yet confirmed. */
  readonly #unreviewed = new Map<Session, {grantId: number; evidence: LoginEvidence}>();
  /** The grant that this run has yet to give back. */
  #grant: LoginGrant | undefined;
  #page: LivePage | undefined;

  constructor(
    private readonly manager: LoginService,
    private readonly plan: Login,
    private readonly browsing: Browsing,
  ) {}

  /** Opens a page. If the login turns out to be lost, it is renewed and the page opened anew. */
  async open(request: OpenRequest): Promise<LiveVisit> {
    await this.#giveBack(await this.#page?.currentStorage());
    await this.#reviewAll();
    let earlier: LoginEvidence | undefined;
    return retrying<LiveVisit>(async attempt => {
      const {id, storage} = await this.#borrow();
      const page = new LivePage(this.browsing, storage);
      try {
        const {evidence, failure} = await this.#openAndRead(page, request);
        const status = await this.manager.review(id, evidence, earlier);
        if (status !== 'lost') {
          // Or a crawl would skip the page, as one that is not for this account.
          if (status !== 'confirmed' && evidence.isTurnedAway)
            throw new Fault('prevented', this.#doubtOf(status, evidence));
          if (failure) throw failure;
          if (status !== 'confirmed') this.#doubts.add(this.#doubtOf(status, evidence));
          return await this.#goOn(page, request);
        }
        earlier = evidence;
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
  async storageForOwnPage(): Promise<StorageSnapshot> {
    return (this.#grant ?? (await this.#borrow())).storage;
  }

  /** Hears of each page that is read. `actIndex` is the job's act that is being performed. */
  async notePage(
    tab: Tab,
    after: StorageSnapshot | undefined,
    actIndex: number | 'none',
  ): Promise<void> {
    const {job} = this.browsing;
    const {session} = tab;
    const live = this.#page?.visit.session === session ? this.#page : undefined;
    const grantId = this.#grant?.id;
    // A page that is only looked at was reviewed as it was opened.
    if (grantId === undefined || (live && !hasFlow(job))) return;
    if (!hasFlow(job)) await this.#giveBack(after);
    if (actIndex !== 'none' && job.acts.slice(0, actIndex + 1).some(logsOut)) return;
    const evidence = await readEvidence(tab, this.plan, tab.url, live?.answers());
    // An act may earn a refusal by itself, so one only calls for a check of the login.
    const forbidden = [...evidence.forbidden, ...evidence.refused];
    this.#unreviewed.set(session, {
      grantId,
      evidence: {...evidence, refused: [], forbidden, followsActs: true},
    });
  }

  /** Gives the login back, and says why any page does not count as tested behind it. */
  async end(): Promise<string[]> {
    await this.#giveBack(this.#grant && (await this.#page?.currentStorage()), true);
    if (!this.browsing.signal.aborted) await this.#reviewAll();
    return [...this.#doubts];
  }

  async #openAndRead(
    page: LivePage,
    request: OpenRequest,
  ): Promise<{evidence: LoginEvidence; failure?: VisitFault}> {
    try {
      const {session, arrival} = await page.open(request);
      return {
        evidence: await readEvidence(session.tab, this.plan, arrival.requestedUrl, page.answers()),
      };
    } catch (error) {
      if (!(error instanceof VisitFault)) throw error;
      const isTurnedAway = turnedAway.test(error.reason);
      // Some sites tell a stranger that a private page does not exist.
      if (!isTurnedAway && error.reason !== 'status404') throw error;
      return {evidence: noEvidence(request.url, isTurnedAway), failure: error};
    } finally {
      await this.#giveBack(await page.currentStorage(), !hasFlow(this.browsing.job));
    }
  }

  /** A flow goes on using the tokens, so it has them until it ends. */
  async #goOn(page: LivePage, request: OpenRequest): Promise<LiveVisit> {
    this.#page = page;
    if (!hasFlow(this.browsing.job)) return page.visit;
    const {storage} = await this.#borrow();
    const own = await page.currentStorage();
    if (own && !renewalOf(own, storage)?.isSingleUse) return page.visit;
    await page.close();
    this.#page = undefined;
    const anew = new LivePage(this.browsing, storage);
    await anew.open(request);
    this.#page = anew;
    return anew.visit;
  }

  async #borrow(): Promise<LoginGrant> {
    const grant = await this.manager.borrow();
    this.#grant = grant;
    learnFromLogin(this.browsing, grant.hidden, grant.storage);
    return grant;
  }

  async #giveBack(after: StorageSnapshot | undefined, isTrial = false): Promise<void> {
    const grant = this.#grant;
    this.#grant = undefined;
    if (grant) await this.manager.giveBack(grant.id, after, isTrial);
  }

  async #reviewAll(): Promise<void> {
    const unreviewed = [...this.#unreviewed.values()];
    this.#unreviewed.clear();
    for (const {grantId, evidence} of unreviewed) {
      const status = await this.manager.review(grantId, evidence).catch(error => {
        // A new login was rejected.
        if (isFault(error, 'prevented')) return 'lost' as const;
        throw error;
      });
      if (status !== 'confirmed') this.#doubts.add(this.#doubtOf(status, evidence));
    }
  }

  #doubtOf(status: Exclude<LoginStatus, 'confirmed'>, {url, refused}: LoginEvidence): string {
    const {verify} = this.plan;
    const causes = {
      lost: 'It was lost during the acts. Run the job again, or give the account longer sessions.',
      'verify-is-public': `A visitor who is not logged in is shown ${verify} too, and the same page. Give "verify" an element that only a logged-in visitor sees.`,
      'no-probe-page': `The page lacks ${verify}, and the page on which the login landed cannot be opened again. Give "verify" an element that every page shows, or end the login with a "url" act.`,
      'data-refused': `The site refused the page's request for ${refused[0]}, also after a new login. Check that the account may see this page.`,
    };
    return `The login could not be confirmed for ${url}. ${causes[status]}`;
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
