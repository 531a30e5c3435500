import {newRunId} from './identity.js';
import type {Claim, JobSource} from './source.js';

export type ListedJob = Pick<Claim, 'name' | 'payload'>;

/** Jobs from the command line. No other worker sees them, and nothing is moved. */
export class ListSource implements JobSource {
  readonly #jobs: Iterator<ListedJob, undefined>;

  constructor(jobs: ListedJob[]) {
    this.#jobs = jobs.values();
  }

  async claim(): Promise<Claim | undefined> {
    const {value} = this.#jobs.next();
    const nothing = async (): Promise<void> => {};
    return (
      value && {
        name: value.name,
        payload: value.payload,
        runId: newRunId(),
        attempt: 1,
        lost: new AbortController().signal,
        confirm: nothing,
        complete: nothing,
        reject: nothing,
        release: nothing,
      }
    );
  }

  async close(): Promise<void> {}
}
