import type {Arrival} from '../../browser/visit/visit.js';
import type {Route, RouteStep} from '../../checkpoints/route.js';
import type {StorageSnapshot} from '../../checkpoints/storage.js';
import type {BrowserId} from '../../model/job/fields.js';

/** Notes one navigation and what follows it, so that the page can be reached again. */
export class RouteRecorder {
  readonly #steps: RouteStep[] = [];
  /** The flow's count of writes before the first interaction. */
  #writesBefore: number | undefined;

  constructor(
    readonly arrival: Arrival,
    private readonly storage: StorageSnapshot | undefined,
    /** The phase of the session's record in which the page was loaded. */
    public phase: number,
  ) {}

  /** An interaction that failed counts too, though it is no step. */
  get hasInteracted(): boolean {
    return this.#writesBefore !== undefined;
  }

  routeIn(browserID: BrowserId): Route {
    const url = this.arrival.requestedUrl;
    return {browserID, url, storage: this.storage, steps: [...this.#steps]};
  }

  beforeInteraction(writes: number): void {
    this.#writesBefore ??= writes;
  }

  /** Whether a replay against the site would repeat a write, given the flow's count by now. */
  wouldRepeatWrite(writes: number): boolean {
    return writes > (this.#writesBefore ?? writes);
  }

  /** A replay settles after its visit anyway, and need not do so twice in a row. */
  add(step: RouteStep): void {
    if (step !== 'settle' || (this.#steps.at(-1) ?? 'settle') !== 'settle') this.#steps.push(step);
  }
}
