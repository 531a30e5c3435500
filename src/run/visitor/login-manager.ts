// Decides for each page of a job whether it was opened logged in.
import type {StorageSnapshot} from '../../checkpoints/storage.js';
import type {HiddenValue} from '../../system/redactor.js';
import type {LoginResult} from './log-in.js';
import {type LoginEvidence, showsLogin} from './login-evidence.js';
import {type ActiveLogin, type LoginLease, SharedLogin} from './shared-login.js';

/** What the pages of a job ask about their login. All of it is JSON, since a fleet sends it. */
export type LoginService = Pick<LoginManager, 'borrow' | 'giveBack' | 'review'>;

/** What keeping a login takes of a browser. */
export interface LoginDriver {
  logIn(): Promise<LoginResult>;
  /** Opens a page only for its evidence. Without storage, it comes as a stranger does. */
  probe(
    url: string,
    storage?: StorageSnapshot,
  ): Promise<{evidence: LoginEvidence; after?: StorageSnapshot | undefined}>;
}

export interface LoginGrant {
  id: number;
  storage: StorageSnapshot;
  /** What the login typed, for a worker that did not perform it. */
  hidden: HiddenValue[];
}

/**
 * - `lost`: the page must be opened again.
 * - `verify-is-public`: strangers are shown `verify` too, and too many of the same pages.
 * - `no-probe-page`: the page lacks `verify`, and no page that shows it can be opened again.
 * - `data-refused`: the site refuses the page's data, also after a new login.
 */
export const loginStatuses = [
  'confirmed',
  'lost',
  'verify-is-public',
  'no-probe-page',
  'data-refused',
] as const;
export type LoginStatus = (typeof loginStatuses)[number];

/** A page that shows whether the login holds. */
interface ProbePage {
  urlFor(login: ActiveLogin): string;
  confirms(evidence: LoginEvidence): boolean;
}

/** How often a new login is made only to see whether a page depends on it. */
const mostComparisons = 25;

export class LoginManager {
  readonly #shared: SharedLogin;
  readonly #leases: LoginLease[] = [];
  /** The landing page may not be built like the rest, so there is one visit for each of the two. */
  readonly #strangers: Partial<Record<'landing' | 'other', Promise<LoginEvidence>>> = {};
  readonly #served = new Set<string>();
  /** Endpoints that refuse this account even when it is logged in. */
  readonly #outOfReach = new Set<string>();
  readonly #reviewed = new WeakSet<ActiveLogin>();
  /** Unknown until it is tried. The answer to a POST, for one, cannot be opened again. */
  #landingReopens: boolean | undefined;
  #otherProbePage: ProbePage | undefined;
  #comparisons = 0;
  #lastProbe: Promise<unknown> = Promise.resolve();
  /** The probe that has yet to start. All the pages that have loaded by then share it. */
  #nextProbe: Promise<ActiveLogin | undefined> | undefined;

  constructor(
    private readonly driver: LoginDriver,
    signal: AbortSignal,
  ) {
    this.#shared = new SharedLogin(() => driver.logIn(), signal);
  }

  /** Other pages may have to wait until the grant is given back. */
  async borrow(): Promise<LoginGrant> {
    const lease = await this.#shared.lease();
    const {storage, hidden} = lease.login;
    return {id: this.#leases.push(lease) - 1, storage, hidden};
  }

  async giveBack(id: number, after?: StorageSnapshot, isTrial = false): Promise<void> {
    this.#shared.release(this.#lease(id), after, isTrial);
  }

  /** Judges a page whose grant was given back. `earlier` is its evidence under a login that was lost. */
  async review(id: number, evidence: LoginEvidence, earlier?: LoginEvidence): Promise<LoginStatus> {
    const lease = this.#lease(id);
    const status = await this.#statusOf(lease, evidence, earlier);
    if (status === 'confirmed') this.#shared.noteConfirmed(lease);
    return status;
  }

  async #statusOf(
    lease: LoginLease,
    evidence: LoginEvidence,
    earlier: LoginEvidence | undefined,
  ): Promise<LoginStatus> {
    const {login} = lease;
    const isFirst = !this.#reviewed.has(login);
    this.#reviewed.add(login);
    this.#noteAnswers(login, evidence, earlier, isFirst);
    const refused = evidence.refused.filter(endpoint => !this.#outOfReach.has(endpoint));
    if (refused.length > 0)
      return refused.every(one => earlier?.refused.includes(one))
        ? 'data-refused'
        : this.#lose(lease);
    const isForbidden = evidence.forbidden.some(endpoint => !this.#outOfReach.has(endpoint));
    if (!isForbidden && (await this.#confirmsItself(login, evidence))) return 'confirmed';

    if (!(await this.#probePage(login))) {
      if (evidence.isTurnedAway && !earlier) return this.#lose(lease);
      if (this.#landingReopens === false && evidence.verify === 'absent') return 'no-probe-page';
      return this.#compareWithStranger(lease, evidence, isFirst || earlier !== undefined);
    }
    if (login.isLost) return 'lost';
    if ((await this.#probeSoon()) !== login) return this.#lose(lease);
    return this.#shared.lostRace(lease) ? 'lost' : 'confirmed';
  }

  /** Where strangers are shown `verify` too, a page confirms the login by showing what they do not get. */
  async #compareWithStranger(
    lease: LoginLease,
    evidence: LoginEvidence,
    isLoginNew: boolean,
  ): Promise<LoginStatus> {
    // It was confirmed as it was opened, and nothing can tell more.
    if (evidence.followsActs) return evidence.verify === 'absent' ? 'lost' : 'confirmed';
    const {content} = (await this.driver.probe(evidence.url)).evidence;
    if (content !== evidence.content) {
      const confirms = (later: LoginEvidence): boolean =>
        !later.isTurnedAway && later.content !== content;
      if (!evidence.isTurnedAway) this.#otherProbePage ??= {urlFor: () => evidence.url, confirms};
      return 'confirmed';
    }
    // A page that is the same just after a login does not depend on it.
    if (isLoginNew) return 'confirmed';
    if (!lease.login.isLost && ++this.#comparisons > mostComparisons) return 'verify-is-public';
    return this.#lose(lease);
  }

  #noteAnswers(
    login: ActiveLogin,
    evidence: LoginEvidence,
    earlier: LoginEvidence | undefined,
    isFirst: boolean,
  ): void {
    for (const endpoint of [...login.landing.served, ...evidence.served])
      this.#served.add(endpoint);
    for (const endpoint of [...evidence.refused, ...evidence.forbidden]) {
      const isUsual = (isFirst && !earlier) || earlier?.refused.includes(endpoint);
      if (isUsual && !this.#served.has(endpoint)) this.#outOfReach.add(endpoint);
    }
  }

  async #confirmsItself({landing}: ActiveLogin, evidence: LoginEvidence): Promise<boolean> {
    if (evidence.verify === 'absent') return false;
    const isLanding = evidence.url.split('#')[0] === landing.url.split('#')[0];
    const stranger = await (isLanding || evidence.followsActs
      ? this.#stranger('landing', landing.url)
      : this.#stranger('other', evidence.url));
    if (!showsLogin(evidence, stranger)) return false;
    if (isLanding) this.#landingReopens ??= true;
    else if (!evidence.isTurnedAway && !evidence.followsActs)
      this.#otherProbePage ??= {
        urlFor: () => evidence.url,
        confirms: one => showsLogin(one, stranger),
      };
    return true;
  }

  async #stranger(kind: 'landing' | 'other', url: string): Promise<LoginEvidence> {
    this.#strangers[kind] ??= this.driver.probe(url).then(({evidence}) => evidence);
    const evidence = await this.#strangers[kind];
    return {...evidence, refused: evidence.refused.filter(endpoint => this.#served.has(endpoint))};
  }

  async #probePage({landing}: ActiveLogin): Promise<ProbePage | undefined> {
    if (this.#landingReopens === false) return this.#otherProbePage;
    const stranger = await this.#stranger('landing', landing.url);
    return showsLogin(landing, stranger)
      ? {urlFor: login => login.landing.url, confirms: evidence => showsLogin(evidence, stranger)}
      : this.#otherProbePage;
  }

  /** Resolves to the login that held after this call, if one did. */
  #probeSoon(): Promise<ActiveLogin | undefined> {
    this.#nextProbe ??= this.#lastProbe.then(async () => {
      const lease = await this.#shared.lease().finally(() => {
        this.#nextProbe = undefined;
      });
      if (await this.#probe(lease)) {
        this.#landingReopens ??= true;
        return lease.login;
      }
      this.#shared.noteLost(lease);
      // Only a probe right after a login tells a landing page that is gone from a login that is.
      this.#landingReopens ??= await this.#probe(await this.#shared.lease());
      return undefined;
    });
    this.#lastProbe = this.#nextProbe.catch(() => {});
    return this.#nextProbe;
  }

  async #probe(lease: LoginLease): Promise<boolean> {
    const {login} = lease;
    const {storage} = login;
    try {
      const probePage = await this.#probePage(login);
      if (!probePage) return false;
      const {evidence, after} = await this.driver.probe(probePage.urlFor(login), storage);
      this.#shared.release(lease, after, false);
      const isRefused = [...evidence.refused, ...evidence.forbidden].some(one =>
        this.#served.has(one),
      );
      if (isRefused || !probePage.confirms(evidence)) return false;
      this.#shared.noteConfirmed(lease);
      return true;
    } finally {
      this.#shared.release(lease, undefined, false);
    }
  }

  #lose(lease: LoginLease): LoginStatus {
    this.#shared.noteLost(lease);
    return 'lost';
  }

  #lease(id: number): LoginLease {
    const lease = this.#leases[id];
    if (!lease) throw new RangeError(`No grant has the number ${id}.`);
    return lease;
  }
}
