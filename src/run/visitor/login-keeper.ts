// Decides for each page of a job whether it was opened logged in.
import type {Belongings} from '../../checkpoints/route.js';
import type {HiddenValue} from '../../system/redactor.js';
import type {Admission} from './log-in.js';
import {type KeptLogin, type Loan, LoginLender} from './login-lender.js';
import {type Look, showsLogin} from './look.js';

/** What the pages of a job ask about their login. All of it is JSON, since a fleet sends it. */
export type Keeper = Pick<LoginKeeper, 'borrow' | 'giveBack' | 'review'>;

/** What keeping a login takes of a browser. */
export interface LoginMoves {
  logIn(): Promise<Admission>;
  /** Opens a page for a look. Without belongings, as a stranger does. */
  look(url: string, belongings?: Belongings): Promise<{look: Look; after?: Belongings | undefined}>;
}

export interface Pass {
  id: number;
  belongings: Belongings;
  /** What the login typed, for a worker that did not perform it. */
  hidden: HiddenValue[];
}

/**
 * - `lost`: the page must be opened again.
 * - `verify-is-public`: strangers are shown `verify` too, and too many of the same pages.
 * - `no-witness`: the page lacks `verify`, and no page that shows it can be opened again.
 * - `data-refused`: the site refuses the page's data, also after a new login.
 */
export const standings = [
  'confirmed',
  'lost',
  'verify-is-public',
  'no-witness',
  'data-refused',
] as const;
export type Standing = (typeof standings)[number];

/** A page that shows whether the login holds. */
interface Witness {
  urlFor(login: KeptLogin): string;
  confirms(look: Look): boolean;
}

/** How often a new login is made only to see whether a page depends on it. */
const mostComparisons = 25;

export class LoginKeeper {
  readonly #moves: LoginMoves;
  readonly #lender: LoginLender;
  readonly #loans: Loan[] = [];
  /** The landing page may not be built like the rest, so there is one look for each of the two. */
  readonly #strangers: Partial<Record<'landing' | 'other', Promise<Look>>> = {};
  readonly #served = new Set<string>();
  /** Endpoints that refuse this account even when it is logged in. */
  readonly #outOfReach = new Set<string>();
  readonly #reviewed = new WeakSet<KeptLogin>();
  /** Unknown until it is tried. The answer to a POST, for one, cannot be opened again. */
  #landingReopens: boolean | undefined;
  #otherWitness: Witness | undefined;
  #comparisons = 0;
  #lastProbe: Promise<unknown> = Promise.resolve();
  /** The probe that has yet to start. All the pages that have loaded by then share it. */
  #nextProbe: Promise<KeptLogin | undefined> | undefined;

  constructor(moves: LoginMoves, signal: AbortSignal) {
    this.#moves = moves;
    this.#lender = new LoginLender(() => moves.logIn(), signal);
  }

  /** Other pages may have to wait until the pass is given back. */
  async borrow(): Promise<Pass> {
    const loan = await this.#lender.lend();
    const {belongings, hidden} = loan.login;
    return {id: this.#loans.push(loan) - 1, belongings, hidden};
  }

  async giveBack(id: number, after?: Belongings, isTrial = false): Promise<void> {
    this.#lender.takeBack(this.#loan(id), after, isTrial);
  }

  /** Judges a page whose pass was given back. `earlier` is its look under a login that was lost. */
  async review(id: number, look: Look, earlier?: Look): Promise<Standing> {
    const loan = this.#loan(id);
    const standing = await this.#standingOf(loan, look, earlier);
    if (standing === 'confirmed') this.#lender.noteConfirmed(loan);
    return standing;
  }

  async #standingOf(loan: Loan, look: Look, earlier: Look | undefined): Promise<Standing> {
    const {login} = loan;
    const isFirst = !this.#reviewed.has(login);
    this.#reviewed.add(login);
    this.#noteAnswers(login, look, earlier, isFirst);
    const refused = look.refused.filter(endpoint => !this.#outOfReach.has(endpoint));
    if (refused.length > 0)
      return refused.every(one => earlier?.refused.includes(one))
        ? 'data-refused'
        : this.#lose(loan);
    const isForbidden = look.forbidden.some(endpoint => !this.#outOfReach.has(endpoint));
    if (!isForbidden && (await this.#confirmsItself(login, look))) return 'confirmed';

    if (!(await this.#witness(login))) {
      if (look.isTurnedAway && !earlier) return this.#lose(loan);
      if (this.#landingReopens === false && look.verify === 'absent') return 'no-witness';
      return this.#compareWithStranger(loan, look, isFirst || earlier !== undefined);
    }
    if (login.isLost) return 'lost';
    if ((await this.#probeSoon()) !== login) return this.#lose(loan);
    return this.#lender.wasOutrun(loan) ? 'lost' : 'confirmed';
  }

  /** Where strangers are shown `verify` too, a page confirms the login by showing what they do not get. */
  async #compareWithStranger(loan: Loan, look: Look, isLoginNew: boolean): Promise<Standing> {
    // It was confirmed as it was opened, and nothing can tell more.
    if (look.followsActs) return look.verify === 'absent' ? 'lost' : 'confirmed';
    const {content} = (await this.#moves.look(look.url)).look;
    if (content !== look.content) {
      const confirms = (later: Look): boolean => !later.isTurnedAway && later.content !== content;
      if (!look.isTurnedAway) this.#otherWitness ??= {urlFor: () => look.url, confirms};
      return 'confirmed';
    }
    // A page that is the same just after a login does not depend on it.
    if (isLoginNew) return 'confirmed';
    if (!loan.login.isLost && ++this.#comparisons > mostComparisons) return 'verify-is-public';
    return this.#lose(loan);
  }

  #noteAnswers(login: KeptLogin, look: Look, earlier: Look | undefined, isFirst: boolean): void {
    for (const endpoint of [...login.landing.served, ...look.served]) this.#served.add(endpoint);
    for (const endpoint of [...look.refused, ...look.forbidden]) {
      const isUsual = (isFirst && !earlier) || earlier?.refused.includes(endpoint);
      if (isUsual && !this.#served.has(endpoint)) this.#outOfReach.add(endpoint);
    }
  }

  async #confirmsItself({landing}: KeptLogin, look: Look): Promise<boolean> {
    if (look.verify === 'absent') return false;
    const isLanding = look.url.split('#')[0] === landing.url.split('#')[0];
    const stranger = await (isLanding || look.followsActs
      ? this.#stranger('landing', landing.url)
      : this.#stranger('other', look.url));
    if (!showsLogin(look, stranger)) return false;
    if (isLanding) this.#landingReopens ??= true;
    else if (!look.isTurnedAway && !look.followsActs)
      this.#otherWitness ??= {urlFor: () => look.url, confirms: one => showsLogin(one, stranger)};
    return true;
  }

  async #stranger(kind: 'landing' | 'other', url: string): Promise<Look> {
    this.#strangers[kind] ??= this.#moves.look(url).then(({look}) => look);
    const look = await this.#strangers[kind];
    return {...look, refused: look.refused.filter(endpoint => this.#served.has(endpoint))};
  }

  async #witness({landing}: KeptLogin): Promise<Witness | undefined> {
    if (this.#landingReopens === false) return this.#otherWitness;
    const stranger = await this.#stranger('landing', landing.url);
    return showsLogin(landing, stranger)
      ? {urlFor: login => login.landing.url, confirms: look => showsLogin(look, stranger)}
      : this.#otherWitness;
  }

  /** Resolves to the login that held after this call, if one did. */
  #probeSoon(): Promise<KeptLogin | undefined> {
    this.#nextProbe ??= this.#lastProbe.then(async () => {
      const loan = await this.#lender.lend().finally(() => {
        this.#nextProbe = undefined;
      });
      if (await this.#probe(loan)) {
        this.#landingReopens ??= true;
        return loan.login;
      }
      this.#lender.noteLost(loan);
      // Only a look right after a login tells a landing page that is gone from a login that is.
      this.#landingReopens ??= await this.#probe(await this.#lender.lend());
      return undefined;
    });
    this.#lastProbe = this.#nextProbe.catch(() => {});
    return this.#nextProbe;
  }

  async #probe(loan: Loan): Promise<boolean> {
    const {login} = loan;
    const {belongings} = login;
    try {
      const witness = await this.#witness(login);
      if (!witness) return false;
      const {look, after} = await this.#moves.look(witness.urlFor(login), belongings);
      this.#lender.takeBack(loan, after, false);
      const isRefused = [...look.refused, ...look.forbidden].some(one => this.#served.has(one));
      if (isRefused || !witness.confirms(look)) return false;
      this.#lender.noteConfirmed(loan);
      return true;
    } finally {
      this.#lender.takeBack(loan, undefined, false);
    }
  }

  #lose(loan: Loan): Standing {
    this.#lender.noteLost(loan);
    return 'lost';
  }

  #loan(id: number): Loan {
    const loan = this.#loans[id];
    if (!loan) throw new RangeError(`No pass has the number ${id}.`);
    return loan;
  }
}
