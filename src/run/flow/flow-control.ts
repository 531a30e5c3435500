import {isInteraction} from '../../acts/actor.js';
import {failureOf} from '../../acts/perform.js';
import {isTest, type ReportedAct} from '../../model/report/report.js';

/** The parts of a result that say whether its act worked. */
const outcomeProperties = ['success', 'found', 'error'];

/**
 * Keeps a flow from going on after a step has failed: its later steps would meet a page that they
 * were not written for. Test acts and `next` acts are performed all the same.
 */
export class FlowControl {
  /** The step that stopped the flow. */
  failedAt: number | undefined;
  /** Whether the flow has since opened a URL, and left out no interaction there. */
  #isOnKnownPage = false;
  /** Whether only `next` acts have followed the failure. */
  #isFresh = false;

  /** `acts` are the job's own, without the tests that its `engines` imply. */
  constructor(private readonly acts: ReportedAct[]) {}

  /** Whether a step has failed, and it is too late for a `next` act to deal with that. */
  get isStopped(): boolean {
    return this.failedAt !== undefined && !this.#isFresh;
  }

  /** To be asked once for each act that the flow comes to. */
  admits(index: number): boolean {
    const act = this.acts[index] as ReportedAct;
    if (this.failedAt === undefined || act.type === 'next') return true;
    this.#isFresh = false;
    if (act.type === 'test' || act.type === 'shoot') return true;
    if (isInteraction(act)) this.#isOnKnownPage = false;
    // Visits and their waits serve the test acts that are still to come.
    if (act.type === 'wait' || act.type === 'state') return this.#isOnKnownPage;
    if (act.type !== 'url' && act.type !== 'launch') return false;
    this.#isOnKnownPage = this.acts.slice(index).some(isTest);
    return this.#isOnKnownPage;
  }

  /** To be told of each act that was performed. */
  note(index: number): void {
    const act = this.acts[index] as ReportedAct;
    if (act.type === 'next') {
      // The job has provided for the failure.
      const branches = act.result?.jumpRequired || outcomeProperties.includes(String(act.if[0]));
      if (this.#isFresh && branches) this.failedAt = undefined;
    } else if (this.failedAt === undefined && stopsFlow(act)) {
      this.failedAt = index;
      this.#isFresh = true;
      this.#isOnKnownPage = false;
    }
  }
}

/** Acts that only record the page leave it where the flow expects it. */
function stopsFlow(act: ReportedAct): boolean {
  if (isTest(act) || ['checkpoint', 'visual', 'shoot'].includes(act.type)) return false;
  return failureOf(act.result ?? {}) !== undefined && !('optional' in act && act.optional);
}
