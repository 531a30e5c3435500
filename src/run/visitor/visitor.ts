import type {IndexedPage} from '../../browser/indexed-page.js';
import type {Browsing, Identity} from '../../browser/session/browsing.js';
import {ContextPool} from '../../browser/session/context-pool.js';
import type {Fetched} from '../../browser/session/fetch.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import type {Belongings} from '../../checkpoints/route.js';
import {accountMaskOf, type Mask} from '../../model/job/account.js';
import type {Job} from '../../model/job/job.js';
import {emptyCounters} from '../../model/report/report.js';
import {Redactor} from '../../system/redactor.js';
import {outlastBrowsers} from '../browser-loss.js';
import {callTimer} from '../call-log.js';
import type {RunContext} from '../context.js';
import {anonymousIdentity, identityOf} from './identity.js';
import {belongingsOf, learnFromPage, learnFromPass} from './learn-tokens.js';
import {type Entry, LivePage} from './live-page.js';
import {logIn, openForLook} from './log-in.js';
import {type Keeper, LoginKeeper, type LoginMoves} from './login-keeper.js';
import {afterAnswer} from './renewal.js';
import {valuesToHide, withoutCredentials} from './secrets.js';
import {Stay} from './stay.js';

/** Who a job is to its site, for all its pages: its `auth`, and its login. */
export class Visitor {
  readonly redactor: Redactor;
  /** The job as reports may show it. */
  readonly publicJob: Job;
  readonly identity: Identity;
  readonly accountMask: Mask | undefined;
  readonly contextPool: ContextPool;
  /** Absent in a job with no login. */
  readonly loginMoves: LoginMoves | undefined;
  readonly #browsing: Browsing;
  readonly #keeper: Keeper | undefined;
  readonly #stays = new WeakMap<Browsing, Stay>();
  /** Why the job's `auth` cannot be used. No page is opened without it. */
  readonly #refusal: unknown;

  /** In a fleet each page has a visitor object of its own, and is given what they all share. */
  constructor(
    job: Job,
    {settings, pool, signal, onCall}: Pick<RunContext, 'settings' | 'pool' | 'signal' | 'onCall'>,
    {keeper, contextPool = new ContextPool()}: {keeper?: Keeper; contextPool?: ContextPool} = {},
  ) {
    this.contextPool = contextPool;
    const redactor = new Redactor(valuesToHide(job, settings));
    this.redactor = redactor;
    this.accountMask = accountMaskOf(job);
    this.publicJob = redactor.data(withoutCredentials(job));
    try {
      this.identity = identityOf(job, settings);
    } catch (error) {
      this.identity = anonymousIdentity(job);
      this.#refusal = error;
    }
    const {identity} = this;
    const unreported = {counters: emptyCounters(), warn: () => {}};
    this.#browsing = {
      job,
      settings,
      pool,
      signal,
      redactor,
      identity,
      timed: callTimer(onCall, redactor),
      ...unreported,
    };
    const {login} = job;
    this.loginMoves = login && {
      logIn: () =>
        outlastBrowsers(this.#browsing.job, this.#browsing, browsing => logIn(browsing, login)),
      look: (url, belongings) => openForLook(this.#browsing, login, url, belongings),
    };
    this.#keeper = this.loginMoves && (keeper ?? new LoginKeeper(this.loginMoves, signal));
  }

  /** Opens a page as this visitor. A login that turns out to be lost is renewed first. */
  async enter(browsing: Browsing, request: OpenRequest): Promise<Entry> {
    if (this.#refusal) throw this.#refusal;
    return (
      this.#stayOf(browsing)?.enter(request) ?? new LivePage(browsing, undefined).open(request)
    );
  }

  /** What the login gives a page that is opened beside the live one. */
  async belongings(browsing: Browsing): Promise<Belongings | undefined> {
    if (this.#refusal) throw this.#refusal;
    return this.#stayOf(browsing)?.belongings();
  }

  /** Hears of each page that is read, before anything of it is written down. */
  async notePage(browsing: Browsing, page: IndexedPage, actIndex: number | 'none'): Promise<void> {
    const {session} = page.tab;
    const belongings = session.seal ? undefined : await belongingsOf(session);
    await learnFromPage(page, belongings);
    await this.#stays.get(browsing)?.notePage(page.tab, belongings, actIndex);
  }

  /** Ends a run's use of the login, and says why any of its pages does not count as behind it. */
  async leave(browsing: Browsing): Promise<string[]> {
    return (await this.#stays.get(browsing)?.end()) ?? [];
  }

  async fetch(url: string): Promise<Fetched> {
    if (this.#refusal) throw this.#refusal;
    const {fetchAs} = await import('../../browser/session/fetch.js');
    const pass = await this.#keeper?.borrow();
    let after: Belongings | undefined;
    try {
      if (pass) learnFromPass(this.#browsing, pass);
      const {cookies = []} = pass?.belongings.storageState ?? this.identity.storageState ?? {};
      const fetched = await this.#browsing.timed(
        {kind: 'browser', name: 'fetch', detail: url},
        () => fetchAs(this.#browsing, cookies, url),
      );
      after = pass && afterAnswer(pass.belongings, fetched);
      return fetched;
    } finally {
      if (pass) await this.#keeper?.giveBack(pass.id, after);
    }
  }

  /** A run has one `browsing`, which stands for it here. */
  #stayOf(browsing: Browsing): Stay | undefined {
    const plan = this.#browsing.job.login;
    if (!this.#keeper || !plan) return undefined;
    const stay = this.#stays.get(browsing) ?? new Stay(this.#keeper, plan, browsing);
    this.#stays.set(browsing, stay);
    return stay;
  }
}
