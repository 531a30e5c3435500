import {availableParallelism} from 'node:os';
import pLimit, {type LimitFunction} from 'p-limit';
import type {Browser} from 'playwright';
import {Fault} from '../model/errors.js';
import type {Settings} from '../model/settings.js';
import {Turns} from '../system/turns.js';
import {launchBrowser, type RunningBrowser} from './launch.js';
import type {BrowserChoice} from './launch-options.js';

export interface BrowserLease {
  browser: Browser;
  /** `wedged` says that the browser stopped answering, so that nobody else is given it. */
  release(state?: 'wedged'): Promise<void>;
}

interface Slot {
  running: Promise<RunningBrowser>;
  users: number;
  leases: number;
}

/** A browser's memory creeps up however its contexts are closed, so it is replaced in time. */
const leasesPerBrowser = 250;

/** Keeps browsers warm between jobs. Each lease opens a context of its own, so jobs share nothing. */
export class BrowserPool {
  /** Jobs work side by side, except one that measures speed. */
  readonly turns = new Turns();
  /**
   * Engines that compute queue for the cores here. If all ran at once, a large page would use up its
   * time limit waiting, and whether it passed would depend on its neighbours.
   */
  readonly cores: LimitFunction = pLimit(availableParallelism() + 1);
  readonly #settings: Settings;
  /** The browser that the next lease of each kind will get. */
  readonly #current = new Map<string, Slot>();
  readonly #all = new Set<Slot>();
  #closed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Starts the default browser ahead of the first job. */
  async warm(): Promise<void> {
    const lease = await this.lease({id: 'chromium', channel: undefined, stealth: true});
    await lease.release();
  }

  /** A `dedicated` browser is a process of its own, which ends with the lease. */
  async lease(choice: BrowserChoice, dedicated = false): Promise<BrowserLease> {
    if (this.#closed) throw new Fault('host', 'The worker is stopping.');
    const key = `${choice.id}/${choice.channel}/${choice.stealth}`;
    const slot = (dedicated ? undefined : this.#current.get(key)) ?? this.#launch(choice);
    if (!dedicated) this.#current.set(key, slot);
    slot.users++;

    const retire = (): void => {
      if (this.#current.get(key) === slot) this.#current.delete(key);
    };
    const release = async (state?: 'wedged'): Promise<void> => {
      if (state === 'wedged') retire();
      if (--slot.users === 0 && this.#current.get(key) !== slot) await this.#end(slot);
    };
    if (++slot.leases >= leasesPerBrowser) retire();

    const {browser} = await slot.running.catch(async error => {
      await release('wedged');
      throw error;
    });
    if (browser.isConnected()) return {browser, release};
    await release('wedged');
    return this.lease(choice, dedicated);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#current.clear();
    await Promise.all([...this.#all].map(slot => this.#end(slot)));
  }

  #launch(choice: BrowserChoice): Slot {
    const slot = {running: launchBrowser(choice, this.#settings), users: 0, leases: 0};
    this.#all.add(slot);
    return slot;
  }

  async #end(slot: Slot): Promise<void> {
    const running = await slot.running.catch(() => undefined);
    await running?.close();
    this.#all.delete(slot);
  }
}
