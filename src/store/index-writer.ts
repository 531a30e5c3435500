import {isDeepStrictEqual} from 'node:util';
import * as z from 'zod';
import type {Overview} from '../model/overview.js';
import {renderIndex} from '../reporters/index-page.js';
import {sleep, stopwatch} from '../system/deadline.js';
import {readRecord, toJsonFile, writeInside} from './files.js';
import {Ledger} from './ledger.js';

export type JobTroubles = Pick<Overview, 'rejected' | 'overdue'>;

export interface IndexOptions {
  reportsDir: string;
  listTroubles(): Promise<JobTroubles>;
  /** The name of this worker, if it serves the jobs folder and so counts as alive. */
  watcher: string | undefined;
  onError(error: unknown): void;
}

const aliveFile = '.index/alive.json';
const sighting = z.object({name: z.string(), aliveAt: z.iso.datetime()});

export async function readLastWorker(reportsDir: string): Promise<Overview['lastWorker']> {
  return sighting.safeParse(await readRecord(reportsDir, aliveFile)).data;
}

/** Keeps `index.html` current. Requests that come while it writes or rests are served together. */
export class IndexWriter {
  readonly #options: IndexOptions;
  readonly #ledger: Ledger;
  readonly #closing = new AbortController();
  #writing: Promise<void> | undefined;
  #wanted = false;
  #mended = false;

  constructor(options: IndexOptions) {
    this.#options = options;
    this.#ledger = new Ledger(options.reportsDir);
  }

  request(): void {
    this.#wanted = true;
    this.#writing ??= this.#serve();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#writing;
  }

  async #serve(): Promise<void> {
    while (this.#wanted) {
      this.#wanted = false;
      const elapsed = stopwatch();
      await this.#write().catch(this.#options.onError);
      // However large the index grows, it takes a small share of the worker's time.
      await sleep(Math.min(elapsed() * 10, 10_000), this.#closing.signal).catch(() => {});
    }
    this.#writing = undefined;
  }

  async #write(): Promise<void> {
    const {reportsDir, watcher, listTroubles} = this.#options;
    const writtenAt = new Date().toISOString();
    if (!this.#mended) await this.#ledger.mend();
    this.#mended = true;
    if (watcher) {
      await writeInside(reportsDir, aliveFile, toJsonFile({name: watcher, aliveAt: writtenAt}));
    }
    const look = (): Promise<[string[][], JobTroubles]> =>
      Promise.all([this.#ledger.list(), listTroubles()]);
    const seen = await look();
    const series = await this.#ledger.describe(seen[0]);
    const lastWorker = await readLastWorker(reportsDir);
    const page = renderIndex({writtenAt, series, ...seen[1], lastWorker});
    await writeInside(reportsDir, 'index.html', page);
    // This page may have replaced a newer one from another worker. If so, that shows now.
    this.#wanted ||= !isDeepStrictEqual(seen, await look());
  }
}
