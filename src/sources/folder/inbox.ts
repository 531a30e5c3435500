import type {PathLike} from 'node:fs';
import {lstat, readdir} from 'node:fs/promises';
import {join, sep} from 'node:path';
import {messageOf} from '../../model/errors.js';
import {readJobBytes} from '../job-file.js';
import {type Payload, readPayload, unreadablePayload} from '../payload.js';
import {dueByContent, dueByName} from './due.js';
import {listJobs, plainFileOnly} from './layout.js';

export interface JobFile {
  /** Absent if the file could not be opened. */
  bytes: Buffer | undefined;
  payload: Payload;
}

export interface DueFile extends JobFile {
  name: string;
  path: PathLike;
}

/** Why a file was passed over, so that it is not read again until it changes. */
interface Hold {
  version: string;
  /** On the steady clock, as is `since`. */
  checkedAt: number;
  dueAt: number;
  unreadable: {file: JobFile; since: number} | undefined;
}

/** How long a file that cannot be read may stay as it is, since copies pause. */
const graceMs = 30_000;

/** Goes through `todo` in name order. One listing serves many claims. */
export class Inbox {
  readonly #folder: string;
  /** The names yet to try from the last listing, the next one last. */
  #queue: string[] = [];
  #holds = new Map<string, Hold>();
  readonly #postponed = new Set<string>();
  /** The number of jobs in the last listing. */
  size = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  get hasUnreadable(): boolean {
    return [...this.#holds.values()].some(hold => hold.unreadable);
  }

  async list(): Promise<void> {
    const names = await listJobs(this.#folder);
    const present = new Set(names);
    this.size = names.length;
    this.#holds = new Map([...this.#holds].filter(([name]) => present.has(name)));
    const last = [...this.#postponed].filter(name => present.has(name));
    this.#queue = [...names.filter(name => !this.#postponed.has(name)), ...last].reverse();
  }

  /** Sends a file that met a host fault to the back, in case the fault is its own. */
  postpone(name: string): void {
    this.#postponed.add(name);
  }

  /** The next file of the listing that is due, and either whole or past hope. */
  async next(): Promise<DueFile | undefined> {
    for (let name = this.#queue.pop(); name !== undefined; name = this.#queue.pop()) {
      const file = dueByName(name) <= Date.now() ? await this.#examine(name) : undefined;
      if (!file) continue;
      this.#holds.delete(name);
      this.#postponed.delete(name);
      return file;
    }
    return undefined;
  }

  async #examine(name: string): Promise<DueFile | undefined> {
    const now = performance.now();
    const hold = this.#holds.get(name);
    const early = hold !== undefined && hold.dueAt > Date.now();
    // However many jobs wait for their time, about fifty a second are checked for an edit.
    if (early && now - hold.checkedAt < this.#holds.size * 20) return undefined;

    const path = await this.#pathOf(name);
    const stats = await lstat(path).catch(() => undefined);
    if (!stats?.isFile()) return void this.#holds.delete(name);
    const version = [stats.ino, stats.size, stats.mtimeMs].join();
    const unchanged = hold?.version === version ? hold : undefined;
    if (unchanged) unchanged.checkedAt = now;
    if (unchanged && early) return undefined;

    // A copy may fill a file of fixed size and time, so an unreadable one is read on every pass.
    const before = unchanged?.unreadable;
    const file = await readJobFile(path, name, before?.file);
    const dueAt = dueByContent(file.payload);
    const since = before && before.file.bytes === file.bytes ? before.since : now;
    const unreadable =
      file.payload.kind === 'invalid' && file.payload.unreadable ? {file, since} : undefined;
    if (unreadable ? now - since >= graceMs : dueAt <= Date.now()) return {...file, name, path};
    this.#holds.set(name, {version, checkedAt: now, dueAt, unreadable});
    return undefined;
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

/** `known` saves parsing the same bytes twice. */
export async function readJobFile(path: PathLike, name: string, known?: JobFile): Promise<JobFile> {
  let bytes: Buffer;
  try {
    bytes = await readJobBytes(path, plainFileOnly);
  } catch (error) {
    const fault = `${name} cannot be opened (${messageOf(error)}). Let the worker's user read it.`;
    return {bytes: undefined, payload: unreadablePayload(fault)};
  }
  return known?.bytes?.equals(bytes) ? known : {bytes, payload: await readPayload(bytes, name)};
}
