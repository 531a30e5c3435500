import type {Heartbeat} from './heartbeat.js';

/** `doubtful`: it has not been seen to renew lately, and has not lapsed yet. */
export type LeaseState = 'live' | 'doubtful' | 'lapsed';

interface LeaseObservation {
  beat: Heartbeat | undefined;
  at: number;
  /** How long this worker has watched the beat stay the same. */
  quietMs: number;
  renewed: boolean;
}

/** Judges other workers' leases by how their beats change over this worker's own monotonic clock. */
export class LeaseMonitor {
  #observations = new Map<string, LeaseObservation>();

  /** `lookMs` is the usual time between two calls of `observe`. */
  constructor(
    private readonly leaseMs: number,
    private readonly lookMs: number,
  ) {}

  /** Takes the beat of every worker that holds a job, and forgets the others. */
  observe(beats: Map<string, Heartbeat | undefined>, now: number): void {
    this.#observations = new Map(
      [...beats].map(([owner, beat]) => [
        owner,
        this.#next(this.#observations.get(owner), beat, now),
      ]),
    );
  }

  /** Starts every lease afresh. */
  forgive(): void {
    this.#observations.clear();
  }

  stateOf(owner: string): LeaseState {
    const {beat, quietMs = 0, renewed} = this.#observations.get(owner) ?? {};
    const beatMs = beat?.intervalMs ?? 0;
    // A short lease here must not rob a healthy worker that beats slowly.
    if (quietMs >= Math.max(this.leaseMs, 4 * beatMs)) return 'lapsed';
    return renewed && quietMs <= 2 * beatMs ? 'live' : 'doubtful';
  }

  #next(
    last: LeaseObservation | undefined,
    beat: Heartbeat | undefined,
    at: number,
  ): LeaseObservation {
    if (!last) return {beat, at, quietMs: 0, renewed: false};
    if (beat && beat.text !== last.beat?.text) return {beat, at, quietMs: 0, renewed: true};
    // A long gap means that the share or this host stood still, and the owner may have with it.
    const watchedMs = Math.min(at - last.at, 2 * this.lookMs);
    return {...last, at, quietMs: last.quietMs + watchedMs};
  }
}
