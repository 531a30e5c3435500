import {lstat, readdir} from 'node:fs/promises';
import {join} from 'node:path';
import {messageOf} from '../../model/errors.js';
import {seriesOf} from '../../model/time.js';
import {nobody} from '../claim-record.js';
import {type JobFolders, listJobs} from './layout.js';
import {nextTickOf, readRecurring, type ScheduledFile, servedTo} from './recurring.js';
import type {SeriesInWork} from './series-in-work.js';
import {SharedSettings} from './shared-settings.js';
import {recordName, TickRecord} from './tick-record.js';

export interface SchedulerOptions {
  /** Later ticks are left, so that a drain ends however often its jobs recur. */
  horizon: number;
  /** Hears once of each reason for which a file cannot run. */
  onProblem(reason: string): void;
}

/** What is known of a file, so that it is not read again until it changes or has a tick. */
interface ScheduleState {
  version: string;
  wakeAt: number;
  problem?: string | undefined;
}

/** How soon a change in a shared file is noticed, or a record that could not be written is retried. */
const recheckMs = 10_000;
const mostSkewMs = 60 * 60_000;

/** Queues a copy of each job in `recurring` when its schedule says so. */
export class Scheduler {
  readonly #shared: SharedSettings;
  #states = new Map<string, ScheduleState>();
  #listing: string | undefined;
  #checkedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly folders: JobFolders,
    private readonly inWork: SeriesInWork,
    private readonly options: SchedulerOptions,
  ) {
    this.#shared = new SharedSettings(folders);
  }

  async look(): Promise<void> {
    const names = await listJobs(this.folders.recurring);
    if (names.join('/') !== this.#listing) await this.#forgetAllBut(names);
    this.#shared.forget();
    // However many schedules there are, about fifty a second are checked for an edit.
    const checkAll = performance.now() - this.#checkedAt >= names.length * 20;
    if (checkAll) this.#checkedAt = performance.now();
    for (const name of names) {
      const state = this.#states.get(name);
      const isAsleep = state !== undefined && state.wakeAt > Date.now();
      if (isAsleep && !checkAll) continue;
      const stats = await lstat(join(this.folders.recurring, name)).catch(() => undefined);
      const version = [stats?.ino, stats?.size, stats?.ctimeMs].join();
      if (isAsleep && state.version === version) continue;
      const next = await this.#check(name).catch(error => ({
        wakeAt: Date.now() + recheckMs,
        problem: `${name}: Its tick cannot be recorded. ${messageOf(error).replace(/,.*/, '')}`,
      }));
      this.#states.set(name, {version, ...next});
      if (next.problem && next.problem !== state?.problem) this.options.onProblem(next.problem);
    }
  }

  /** A file that is put back later then waits for its first tick, like a new one. */
  async #forgetAllBut(names: string[]): Promise<void> {
    const records = await readdir(this.folders.ticks);
    // Listed again, so that a file which came after the first listing keeps its record.
    const present = new Set((await listJobs(this.folders.recurring)).map(recordName));
    for (const record of records.filter(name => !name.startsWith('.') && !present.has(name))) {
      await new TickRecord(this.folders, record).remove().catch(() => {});
    }
    this.#states = new Map([...this.#states].filter(([name]) => present.has(recordName(name))));
    this.#listing = names.join('/');
  }

  async #check(name: string): Promise<Omit<ScheduleState, 'version'>> {
    const file = await readRecurring(this.folders, name);
    const recheckAt = Date.now() + recheckMs;
    if (file && 'job' in file) {
      const nextAt = await this.#serve(file);
      const problem = await this.#skewOf(name);
      return {wakeAt: file.extendsFile || problem ? Math.min(nextAt, recheckAt) : nextAt, problem};
    }
    await new TickRecord(this.folders, recordName(name)).recover();
    const isShared = file?.pageless && (await this.#shared.isExtended(name));
    if (isShared) return {wakeAt: Number.POSITIVE_INFINITY};
    return {wakeAt: recheckAt, problem: file?.reason};
  }

  /** To take the record back would let two hosts that disagree serve the same ticks for ever. */
  async #skewOf(name: string): Promise<string | undefined> {
    const {servedTo = 0} = (await new TickRecord(this.folders, recordName(name)).read()) ?? {};
    if (servedTo <= Date.now() + mostSkewMs) return undefined;
    return (
      `${name}: Its ticks count as served until ${new Date(servedTo).toISOString()}, so one ` +
      `host's clock is wrong. Set it, then delete ${join(this.folders.ticks, recordName(name))}.`
    );
  }

  /** Gives the time at which to look again. */
  async #serve(file: ScheduledFile): Promise<number> {
    const record = new TickRecord(this.folders, recordName(file.name));
    let marker = await record.recover();
    if (marker?.plan !== file.plan) {
      await record.begin(marker, {plan: file.plan, servedTo: servedTo(file, marker)});
      marker = await record.recover();
    }
    if (marker?.plan !== file.plan) return 0;
    const nextAt = nextTickOf(file, marker);
    if (nextAt > this.options.horizon) return Number.POSITIVE_INFINITY;
    if (nextAt > Date.now()) return nextAt;
    await this.inWork.refresh();
    const series = seriesOf(file.job);
    if (!this.inWork.isQueued(series)) {
      await record.serve(
        marker,
        await this.inWork.recordFor(file.name, nobody, series),
        file.bytes,
      );
    }
    // The next look makes sure that the winner, whoever it was, has lived to queue the job.
    return 0;
  }
}
