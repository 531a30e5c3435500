// Lends one login's cookies and storage to the pages of a job, and takes back the tokens that they renew.
import type {Belongings} from '../../checkpoints/route.js';
import {Fault, isFault, messageOf} from '../../model/errors.js';
import type {Admission} from './log-in.js';
import {renewalOf} from './renewal.js';

/** One state of a login's tokens. */
interface Edition {
  borrowers: number;
  isSpent: boolean;
}

export interface KeptLogin extends Admission {
  edition: Edition;
  /** How many more pages must leave the tokens as they are, before pages may use them side by side. */
  trialsLeft: number;
  isLost: boolean;
}

export interface Loan {
  login: KeptLogin;
  edition: Edition;
  /** No other page had the login meanwhile. */
  isAlone: boolean;
  renewed?: 'single-use' | 'sealed';
  /** Present until the loan is given back. */
  endTurn: (() => void) | undefined;
}

const mostLogins = 200;
/** The first page is often the landing page, which may not work like the rest. */
const trials = 2;

export class LoginLender {
  readonly #logIn: () => Promise<Admission>;
  readonly #signal: AbortSignal;
  /** A rejection stays here, so that a refused password is never sent again. */
  #login: Promise<KeptLogin> | undefined;
  #logins = 0;
  #lastTurn: Promise<void> = Promise.resolve();
  /** What pages that stayed logged in were seen to renew. A lost session is renewed by a guest's too. */
  #renews: Loan['renewed'];

  constructor(logIn: () => Promise<Admission>, signal: AbortSignal) {
    this.#logIn = logIn;
    this.#signal = signal;
  }

  /** Logs in if need be. Where a token works only once, waits until the loan before is given back. */
  async lend(): Promise<Loan> {
    const before = this.#lastTurn;
    let endTurn = (): void => {};
    this.#lastTurn = new Promise(resolve => {
      endTurn = resolve;
    });
    try {
      await before;
      this.#signal.throwIfAborted();
      if (!this.#login || (await this.#login).isLost) this.#login = this.#logInAnew();
      const login = await this.#login;
      const isAlone = login.trialsLeft > 0 || this.#renews === 'single-use';
      if (!isAlone) endTurn();
      login.edition.borrowers++;
      return {login, edition: login.edition, isAlone, endTurn};
    } catch (error) {
      endTurn();
      throw error;
    }
  }

  /** `isTrial` says that the borrower did all that a page of this job does. */
  takeBack(loan: Loan, after: Belongings | undefined, isTrial: boolean): void {
    const {login, edition, endTurn} = loan;
    if (!endTurn) return;
    loan.endTurn = undefined;
    try {
      const renewal = after && !edition.isSpent ? renewalOf(login.belongings, after) : undefined;
      if (renewal) {
        loan.renewed = renewal.isSingleUse ? 'single-use' : 'sealed';
        edition.isSpent = true;
        login.belongings = renewal.belongings;
        login.edition = {borrowers: 0, isSpent: false};
      }
      if (renewal?.isSingleUse) login.trialsLeft = Number.POSITIVE_INFINITY;
      else if (after && isTrial) login.trialsLeft--;
    } finally {
      endTurn();
    }
  }

  noteConfirmed({renewed}: Loan): void {
    if (this.#renews !== 'single-use') this.#renews = renewed ?? this.#renews;
  }

  noteLost({login, isAlone}: Loan): void {
    login.isLost = true;
    if (!isAlone && this.#renews) this.#renews = 'single-use';
  }

  /** Whether another page may have spent the token first. Pages then take turns from here on. */
  wasOutrun({isAlone, edition}: Loan): boolean {
    if (isAlone || !edition.isSpent || edition.borrowers < 2) return false;
    this.#renews = 'single-use';
    return true;
  }

  async #logInAnew(): Promise<KeptLogin> {
    try {
      if (++this.#logins > mostLogins)
        throw new Fault('prevented', `it was lost ${mostLogins} times.`);
      const edition = {borrowers: 0, isSpent: false};
      return {...(await this.#logIn()), edition, trialsLeft: trials, isLost: false};
    } catch (error) {
      this.#signal.throwIfAborted();
      if (isFault(error, 'host', 'unavailable')) throw error;
      throw new Fault('prevented', `The login did not work: ${messageOf(error)}`, {cause: error});
    }
  }
}
