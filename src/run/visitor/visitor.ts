import type {Browsing, Identity} from '../../browser/session/browsing.js';
import type {Fetched} from '../../browser/session/fetch.js';
import {FreeSeats} from '../../browser/session/free-seats.js';
import {VisitFault} from '../../browser/visit/arrival.js';
import {type OpenPage, type OpenRequest, openPage} from '../../browser/visit/open-page.js';
import {replay} from '../../checkpoints/replay.js';
import type {Belongings} from '../../checkpoints/route.js';
import {Fault} from '../../model/errors.js';
import type {Login} from '../../model/job/access.js';
import type {Job} from '../../model/job/job.js';
import {emptyCounters} from '../../model/report/report.js';
import {Redactor} from '../../system/redactor.js';
import {outlastBrowsers} from '../browser-loss.js';
import {callTimer} from '../call-log.js';
import type {RunContext} from '../context.js';
import {anonymousIdentity, identityOf} from './identity.js';
import {type Admission, logIn, probeLogin, showsLogin} from './log-in.js';
import {type Keeper, LoginKeeper, type LoginMoves, type Suspicion} from './login-keeper.js';
import {valuesToHide, withoutCredentials} from './secrets.js';

export interface Entry extends OpenPage {
  /** What the login gave the page to start with. */
  belongings: Belongings | undefined;
}

interface KeptLogin {
  keeper: Keeper;
  plan: Login;
}

const mostEntries = 3;

/** Who a job is to its site, for all its pages: its `auth`, and its login. */
export class Visitor {
  readonly redactor: Redactor;
  /** The job as reports may show it. */
  readonly publicJob: Job;
  readonly identity: Identity;
  readonly freeSeats: FreeSeats;
  /** Absent in a job with no login. */
  readonly loginMoves: LoginMoves | undefined;
  readonly #browsing: Browsing;
  readonly #keeper: Keeper | undefined;
  /** Why the job's `auth` cannot be used. No page is opened without it. */
  readonly #refusal: unknown;

  /** In a fleet each page has a visitor object of its own, and is given what they all share. */
  constructor(
    job: Job,
    {settings, pool, signal, onCall}: Pick<RunContext, 'settings' | 'pool' | 'signal' | 'onCall'>,
    {keeper, freeSeats = new FreeSeats()}: {keeper?: Keeper; freeSeats?: FreeSeats} = {},
  ) {
    this.freeSeats = freeSeats;
    const redactor = new Redactor(valuesToHide(job, settings));
    this.redactor = redactor;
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
      probe: admission => probeLogin(this.#browsing, login, admission),
    };
    this.#keeper = this.loginMoves && (keeper ?? new LoginKeeper(this.loginMoves, signal));
  }

  /** Opens a page as this visitor. A login that turns out to be lost is renewed first. */
  async enter(browsing: Browsing, request: OpenRequest): Promise<Entry> {
    if (this.#refusal) throw this.#refusal;
    const keeper = this.#keeper;
    const plan = this.#browsing.job.login;
    if (!keeper || !plan) return {...(await openPage(browsing, request)), belongings: undefined};
    for (let entries = 0; entries < mostEntries; entries++) {
      const entry = await enterWith({keeper, plan}, browsing, request);
      if (entry) return entry;
    }
    throw new Fault('prevented', `The login is lost each time that ${request.url} is opened.`);
  }

  /** What the login gives a page to start with. */
  async belongings(): Promise<Belongings | undefined> {
    if (this.#refusal) throw this.#refusal;
    return (await this.#keeper?.admission())?.belongings;
  }

  async fetch(url: string): Promise<Fetched> {
    const storage = (await this.belongings())?.storageState ?? this.identity.storageState;
    const {fetchAs} = await import('../../browser/session/fetch.js');
    return this.#browsing.timed({kind: 'browser', name: 'fetch', detail: url}, () =>
      fetchAs(this.#browsing, storage?.cookies ?? [], url),
    );
  }
}

/** Resolves to nothing if the login had been lost, and the page must be opened again. */
async function enterWith(
  login: KeptLogin,
  browsing: Browsing,
  request: OpenRequest,
): Promise<Entry | undefined> {
  const {keeper} = login;
  const admission = await keeper.admission();
  const {belongings} = admission;
  const {url, browserID, ...options} = request;
  let opened: OpenPage;
  try {
    opened = await replay(browsing, {url, browserID, belongings, steps: []}, options);
  } catch (error) {
    const turnedAway =
      error instanceof VisitFault &&
      /^(status40[13]|badRedirection|barredRedirect)$/.test(error.reason);
    if (turnedAway && (await keeper.isStale(admission, 'turned-away'))) return undefined;
    throw error;
  }
  let isGood = false;
  try {
    const suspicion = await suspicionOf(opened, login, admission);
    isGood = !suspicion || !(await keeper.isStale(admission, suspicion));
    return isGood ? {...opened, belongings} : undefined;
  } finally {
    if (!isGood) await opened.session.close();
  }
}

async function suspicionOf(
  {session: {tab}, arrival}: OpenPage,
  {keeper, plan}: KeptLogin,
  admission: Admission,
): Promise<Suspicion | undefined> {
  if (await showsLogin(tab, plan)) {
    keeper.noteVerified(arrival.url, admission);
    return undefined;
  }
  const {passwordForm} = await tab.document.core().facts();
  const path = (address: string): string => address.replace(/\/*([?#].*)?$/, '');
  return passwordForm || path(arrival.url) !== path(arrival.requestedUrl)
    ? 'turned-away'
    : 'unverified';
}
