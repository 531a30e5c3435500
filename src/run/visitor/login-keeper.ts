import {Fault, isFault, messageOf} from '../../model/errors.js';
import {stopwatch} from '../../system/deadline.js';
import type {Admission} from './log-in.js';

/** How a page suggests that the login is lost: it turned us away, or only lacks `verify`. */
export type Suspicion = 'turned-away' | 'unverified';

/** What the pages of a job ask about their login. */
export type Keeper = Pick<LoginKeeper, 'admission' | 'noteVerified' | 'isStale'>;

/** What keeping a login takes of a browser. */
export interface LoginMoves {
  logIn(): Promise<Admission>;
  /** Whether the page on which the login landed still shows `verify`. */
  probe(admission: Admission): Promise<boolean>;
}

const mostLogins = 200;
/** Where `verify` is only on the landing page, its absence is looked into this often at most. */
const trustMs = 10_000;

/** Keeps one login alive for all the pages of a job. */
export class LoginKeeper {
  readonly #moves: LoginMoves;
  readonly #signal: AbortSignal;
  /** A rejection stays here, so that a refused password is never sent again. */
  #admission: Promise<Admission> | undefined;
  #review: Promise<void> | undefined;
  #logins = 0;
  #sinceConfirmed = stopwatch();
  #verifyIsSiteWide = false;
  /** False where the landing page, such as the answer to a POST, cannot be visited again. */
  #canProbe = true;

  constructor(moves: LoginMoves, signal: AbortSignal) {
    this.#moves = moves;
    this.#signal = signal;
  }

  admission(): Promise<Admission> {
    this.#admission ??= this.#logIn();
    return this.#admission;
  }

  noteVerified(url: string, {landingUrl}: Admission): void {
    this.#verifyIsSiteWide ||= url !== landingUrl;
  }

  /** Looks into a suspicion, logs in again if need be, and says whether `used` is out of date. */
  async isStale(used: Admission, suspicion: Suspicion): Promise<boolean> {
    await this.#review;
    if ((await this.admission()) !== used) return true;
    const isFresh = !this.#verifyIsSiteWide && this.#sinceConfirmed() < trustMs;
    if (suspicion === 'unverified' && (isFresh || !this.#canProbe)) return false;
    this.#review ??= this.#renewIfLost(used).finally(() => {
      this.#review = undefined;
    });
    await this.#review;
    return (await this.admission()) !== used;
  }

  async #renewIfLost(used: Admission): Promise<void> {
    if (!this.#canProbe || !(await this.#moves.probe(used))) {
      this.#admission = this.#logIn();
      const renewed = await this.#admission;
      if (this.#logins === 2) this.#canProbe = await this.#moves.probe(renewed);
    }
    this.#sinceConfirmed = stopwatch();
  }

  async #logIn(): Promise<Admission> {
    try {
      if (++this.#logins > mostLogins)
        throw new Fault('prevented', `it was lost ${mostLogins} times.`);
      const admission = await this.#moves.logIn();
      this.#sinceConfirmed = stopwatch();
      return admission;
    } catch (error) {
      this.#signal.throwIfAborted();
      if (isFault(error, 'host', 'unavailable')) throw error;
      throw new Fault('prevented', `The login did not work: ${messageOf(error)}`, {cause: error});
    }
  }
}
