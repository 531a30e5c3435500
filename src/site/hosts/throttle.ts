import {Fault} from '../../model/errors.js';
import {sleep} from '../../system/deadline.js';
import {Semaphore} from '../../system/semaphore.js';
import {HostPace} from './pace.js';

interface Host {
  pace: HostPace;
  /** The pace at which work that was handed to a fleet really begins. */
  starts: HostPace;
  slots: Semaphore;
}

/**
 * Work that waits in a queue after it was admitted asks again when it is about to begin. This gives
 * the milliseconds that it must still wait; at 0, it counts as begun.
 */
export type StartGate = () => number;

/** A host that asks for more patience is left alone, and its pages are not tested. */
const longestPauseMs = 15 * 60_000;

/** Lets the visits of all of a worker's jobs through at a rate that suits it and their hosts. */
export class HostThrottle {
  readonly #hosts = new Map<string, Host>();

  constructor(private readonly pages: Semaphore) {}

  get pagesAtOnce(): number {
    return this.pages.count;
  }

  /** Work that waits for its host holds none of the worker's slots. */
  admit<T>(
    {url, crawlDelayMs}: {url: string; crawlDelayMs?: number | undefined},
    work: (gate: StartGate) => Promise<T>,
    signal: AbortSignal,
  ): Promise<T> {
    const {pace, starts, slots} = this.#hostOf(url);
    const waitMs = (): number => pace.waitMs(performance.now(), crawlDelayMs);
    const gate: StartGate = () => {
      const ms = starts.waitMs(performance.now(), crawlDelayMs);
      if (ms > longestPauseMs) throw tooPatient(url);
      if (ms === 0) starts.noteStart(performance.now());
      return ms;
    };
    const tryNow = async (): Promise<{result: T} | undefined> => {
      if (waitMs() > 0) return undefined;
      pace.noteStart(performance.now());
      return {result: await work(gate)};
    };
    return slots.use(async () => {
      for (;;) {
        if (waitMs() > longestPauseMs) throw tooPatient(url);
        if (waitMs() > 0) await sleep(waitMs(), signal);
        const done = await this.pages.use(tryNow, signal);
        if (done) return done.result;
      }
    }, signal);
  }

  /** Obeys a `Retry-After`, for the whole host. */
  pause(url: string, ms: number): void {
    const {pace, starts} = this.#hostOf(url);
    for (const one of [pace, starts]) one.pauseUntil(performance.now() + ms);
  }

  #hostOf(url: string): Host {
    const {host, hostname} = new URL(url);
    let known = this.#hosts.get(host);
    if (!known) {
      const pace = new HostPace(hostname);
      known = {pace, starts: new HostPace(hostname), slots: new Semaphore(pace.pagesAtOnce)};
      this.#hosts.set(host, known);
    }
    return known;
  }
}

function tooPatient(url: string): Fault {
  const minutes = longestPauseMs / 60_000;
  return new Fault(
    'visit',
    `${url} was left alone, since its host asked for a pause of over ${minutes} minutes.`,
  );
}
