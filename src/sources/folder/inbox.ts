import type {PathLike} from 'node:fs';
import {lstat, readdir} from 'node:fs/promises';
import {join, sep} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {sumBy} from '../../model/collections.js';
import {stopwatch} from '../../system/deadline.js';
import {dueByContent, dueByName} from './due.js';
import {type JobFile, readJobFile, refuseSchedule} from './job-reading.js';
import {type JobFolders, listJobs} from './layout.js';
import {seriesIn} from './series-in-work.js';
import {SharedSettings} from './shared-settings.js';

export interface DueFile extends JobFile {
  name: string;
  path: PathLike;
}

/** Why a file was passed over, so that it is not read again until it changes. */
interface SkippedFile {
  version: string;
  /** On the monotonic clock, as is `since`. */
  checkedAt: number;
  dueAt: number;
  unreadable: {file: JobFile; since: number} | undefined;
  /** Of a job that is due, and waits for an earlier job of its series to end. */
  series?: string | undefined;
}

/** How long a file that cannot be read may stay as it is, since copies pause. */
const graceMs = 30_000;

const searchMs = 100;

/** Goes through `todo` in name order. One listing serves many claims. */
export class Inbox {
  readonly #folder: string;
  readonly #shared: SharedSettings;
  /** For each series that was busy in this pass, the files that wait for it, in their order. */
  readonly #seriesQueues = new Map<string, {names: string[]; next: number}>();
  /** The names yet to try from the last listing, the next one last. */
  #queue: string[] = [];
  #skipped = new Map<string, SkippedFile>();
  readonly #postponed = new Set<string>();
  /** The number of jobs in the last listing. */
  size = 0;

  constructor(
    private readonly folders: JobFolders,
    private readonly isBusy: (series: string) => boolean,
  ) {
    this.#folder = folders.todo;
    this.#shared = new SharedSettings(folders);
  }

  get hasUnreadable(): boolean {
    return [...this.#skipped.values()].some(skipped => skipped.unreadable);
  }

  /** The number of files that wait only for their series. */
  get backlog(): number {
    return sumBy(this.#seriesQueues.values(), ({names, next}) => names.length - next);
  }

  async list(): Promise<void> {
    const names = await listJobs(this.#folder);
    const present = new Set(names);
    this.size = names.length;
    this.#seriesQueues.clear();
    this.#shared.forget();
    this.#skipped = new Map([...this.#skipped].filter(([name]) => present.has(name)));
    for (const name of this.#postponed) if (!present.has(name)) this.#postponed.delete(name);
    this.#queue = [
      ...names.filter(name => !this.#postponed.has(name)),
      ...this.#postponed,
    ].reverse();
  }

  /** Sends a file that met a host fault to the back, in case the fault is its own. */
  postpone(name: string): void {
    this.#postponed.add(name);
  }

  /**
   * The next file of the listing that is due, and either whole or past hope. A long search stops
   * now and then to ask `goOn`, which may learn meanwhile that a series is no longer busy.
   */
  async next(goOn = async (): Promise<boolean> => true): Promise<DueFile | undefined> {
    for (;;) {
      const file = (await this.#nextOfFreeSeries()) ?? (await this.#searchBriefly());
      if (file || this.#queue.length === 0 || !(await goOn())) return file;
    }
  }

  async #nextOfFreeSeries(): Promise<DueFile | undefined> {
    for (const [series, queue] of this.#seriesQueues) {
      while (!this.isBusy(series)) {
        const name = queue.names[queue.next++];
        if (name === undefined) {
          this.#seriesQueues.delete(series);
          break;
        }
        const file = await this.#examine(name, series);
        if (file) return file;
      }
    }
    return undefined;
  }

  async #searchBriefly(): Promise<DueFile | undefined> {
    const elapsed = stopwatch();
    for (let name = this.#queue.pop(); name !== undefined; name = this.#queue.pop()) {
      const file = dueByName(name) <= Date.now() ? await this.#examine(name) : undefined;
      if (file || elapsed() > searchMs) return file;
    }
    return undefined;
  }

  /** `turnOf` is the series in whose queue the file has come to the front. */
  async #examine(name: string, turnOf?: string): Promise<DueFile | undefined> {
    const now = performance.now();
    const skipped = this.#skipped.get(name);
    if (!turnOf && this.#queuesBehindSeries(name, skipped?.series)) return undefined;
    const early = skipped !== undefined && skipped.dueAt > Date.now();
    // However many jobs wait for their time, about fifty a second are checked for an edit.
    if (early && now - skipped.checkedAt < this.#skipped.size * 20) return undefined;

    const path = await this.#pathOf(name);
    const stats = await lstat(path).catch(() => undefined);
    if (!stats?.isFile()) return void this.#skipped.delete(name);
    const version = [stats.ino, stats.size, stats.mtimeMs].join();
    const unchanged = skipped?.version === version ? skipped : undefined;
    if (unchanged) unchanged.checkedAt = now;
    if (unchanged && early) return undefined;

    // A copy may fill a file of fixed size and time, so an unreadable one is read on every pass.
    const before = unchanged?.unreadable;
    const known = before?.file.extendsFile ? undefined : before?.file;
    const file = refuseSchedule(await readJobFile(this.folders, path, name, known), name);
    if (file.hostFault) return void this.#skipped.delete(name);
    const dueAt = (await this.#isShared(file, name)) ? Infinity : dueByContent(file.payload);
    const since = before && isDeepStrictEqual(before.file.bytes, file.bytes) ? before.since : now;
    const unreadable =
      file.payload.kind === 'invalid' && file.payload.unreadable ? {file, since} : undefined;
    const isDue = unreadable ? now - since >= graceMs : dueAt <= Date.now();
    const series = isDue ? seriesIn(file.payload) : undefined;
    if (isDue && (series === turnOf || !this.#queuesBehindSeries(name, series))) {
      this.#skipped.delete(name);
      this.#postponed.delete(name);
      return {...file, name, path};
    }
    this.#skipped.set(name, {version, checkedAt: now, dueAt, unreadable, series});
    return undefined;
  }

  /** Puts the file in its series' queue if it must wait, and says whether it did. */
  #queuesBehindSeries(name: string, series: string | undefined): boolean {
    if (series === undefined) return false;
    if (!this.#seriesQueues.has(series) && this.isBusy(series))
      this.#seriesQueues.set(series, {names: [], next: 0});
    return this.#seriesQueues.get(series)?.names.push(name) !== undefined;
  }

  async #isShared({payload}: JobFile, name: string): Promise<boolean> {
    return (
      payload.kind === 'invalid' && payload.pageless === true && this.#shared.staysInTodo(name)
    );
  }

  /** A name that is not UTF-8, as old SMB clients write them, opens only by its own bytes. */
  async #pathOf(name: string): Promise<PathLike> {
    const bytes = name.includes('\uFFFD')
      ? (await readdir(this.#folder, 'buffer')).find(entry => String(entry) === name)
      : undefined;
    return bytes
      ? Buffer.concat([Buffer.from(this.#folder + sep), bytes])
      : join(this.#folder, name);
  }
}
