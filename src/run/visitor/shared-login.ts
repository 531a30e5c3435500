// Leases one login's cookies and storage to the pages of a job, and takes back the tokens that they renew.
import type {StorageSnapshot} from '../../checkpoints/storage.js';
import {Fault, isFault, messageOf} from '../../model/errors.js';
import type {LoginResult} from './log-in.js';
import {renewalOf} from './renewal.js';

/** One state of a login's tokens. */
interface TokenVersion {
  holders: number;
  isSpent: boolean;
}

export interface ActiveLogin extends LoginResult {
  version: TokenVersion;
  /** How many more pages must leave the tokens as they are, before pages may use them side by side. */
  trialsLeft: number;
  isLost: boolean;
}

export interface LoginLease {
  login: ActiveLogin;
  version: TokenVersion;
  /** No other page had the login meanwhile. */
  isAlone: boolean;
  renewed?: 'single-use' | 'sealed';
  /** Present until the lease is given back. */
  endTurn: (() => void) | undefined;
}

const mostLogins = 200;
/** The first page is often the landing page, which may not work like the rest. */
const trials = 2;

export class SharedLogin {
  /** A rejection stays here, so that a refused password is never sent again. */
  #login: Promise<ActiveLogin> | undefined;
  #logins = 0;
  #lastTurn: Promise<void> = Promise.resolve();
  /** What pages that stayed logged in were seen to renew. A lost session is renewed by a guest's too. */
  #renews: LoginLease['renewed'];

  constructor(
    private readonly logIn: () => Promise<LoginResult>,
    private readonly signal: AbortSignal,
  ) {}

  /** Logs in if need be. Where a token works only once, waits until the lease before is given back. */
  async lease(): Promise<LoginLease> {
    const before = this.#lastTurn;
    let endTurn = (): void => {};
    this.#lastTurn = new Promise(resolve => {
      endTurn = resolve;
    });
    try {
      await before;
      this.signal.throwIfAborted();
      if (!this.#login || (await this.#login).isLost) this.#login = this.#logInAnew();
      const login = await this.#login;
      const isAlone = login.trialsLeft > 0 || this.#renews === 'single-use';
      if (!isAlone) endTurn();
      login.version.holders++;
      return {login, version: login.version, isAlone, endTurn};
    } catch (error) {
      endTurn();
      throw error;
    }
  }

  /** `isTrial` says that the holder did all that a page of this job does. */
  release(lease: LoginLease, after: StorageSnapshot | undefined, isTrial: boolean): void {
    const {login, version, endTurn} = lease;
    if (!endTurn) return;
    lease.endTurn = undefined;
    try {
      const renewal = after && !version.isSpent ? renewalOf(login.storage, after) : undefined;
      if (renewal) {
        lease.renewed = renewal.isSingleUse ? 'single-use' : 'sealed';
        version.isSpent = true;
        login.storage = renewal.storage;
        login.version = {holders: 0, isSpent: false};
      }
      if (renewal?.isSingleUse) login.trialsLeft = Number.POSITIVE_INFINITY;
      else if (after && isTrial) login.trialsLeft--;
    } finally {
      endTurn();
    }
  }

  noteConfirmed({renewed}: LoginLease): void {
    if (this.#renews !== 'single-use') this.#renews = renewed ?? this.#renews;
  }

  noteLost({login, isAlone}: LoginLease): void {
    login.isLost = true;
    if (!isAlone && this.#renews) this.#renews = 'single-use';
  }

  /** Whether another page may have spent the token first. Pages then take turns from here on. */
  lostRace({isAlone, version}: LoginLease): boolean {
    if (isAlone || !version.isSpent || version.holders < 2) return false;
    this.#renews = 'single-use';
    return true;
  }

  async #logInAnew(): Promise<ActiveLogin> {
    try {
      if (++this.#logins > mostLogins)
        throw new Fault('prevented', `it was lost ${mostLogins} times.`);
      const version = {holders: 0, isSpent: false};
      return {...(await this.logIn()), version, trialsLeft: trials, isLost: false};
    } catch (error) {
      this.signal.throwIfAborted();
      if (isFault(error, 'host', 'unavailable')) throw error;
      throw new Fault('prevented', `The login did not work: ${messageOf(error)}`, {cause: error});
    }
  }
}
