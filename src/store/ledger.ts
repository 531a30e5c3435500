// The ledger is one folder with an empty file for each recent run, so that one listing shows what is
// new however many series there are. It is derived from `runs`, and mends itself if it is deleted.
import {rm} from 'node:fs/promises';
import {join} from 'node:path';
import type {RunSummary, SeriesOverview} from '../model/overview.js';
import {listVisible, readRecord} from './files.js';
import {indexFolder, ledgerFolder, ownFolder, writeRecord} from './reports-folder.js';
import {listRuns, readSummary, toSummary} from './stored-runs.js';

const cacheFile = `${indexFolder}/summaries.json`;
const runsInTrend = 20;
/** The cache is saved again when a new process would have to read this many summaries. */
const cacheSlack = 100;

export async function enterRun(
  reportsDir: string,
  seriesFolder: string,
  runId: string,
): Promise<void> {
  await writeRecord(reportsDir, `${ledgerFolder}/${runId}@${seriesFolder}`, '');
}

export async function strikeRun(
  reportsDir: string,
  seriesFolder: string,
  runId: string,
): Promise<void> {
  const entries = await ownFolder(reportsDir, ledgerFolder);
  await rm(join(entries, `${runId}@${seriesFolder}`), {force: true});
}

export class Ledger {
  readonly #reportsDir: string;
  /** By run folder. A run never changes, so its summary is read once. */
  #summaries: Map<string, RunSummary | undefined> | undefined;
  #unsaved = 0;

  constructor(reportsDir: string) {
    this.#reportsDir = reportsDir;
  }

  /** Enters the runs of series that were copied in, or whose entries were lost. */
  async mend(): Promise<void> {
    const entered = await this.#entries();
    for (const series of await listVisible(join(this.#reportsDir, 'runs'))) {
      if (entered.has(series)) continue;
      for (const runId of (await listRuns(this.#reportsDir, series)).slice(-runsInTrend)) {
        await enterRun(this.#reportsDir, series, runId);
      }
    }
  }

  /** The folders of each series' latest runs, the oldest first. Older entries are struck. */
  async list(): Promise<string[][]> {
    const entered = await this.#entries();
    for (const [series, runs] of entered) {
      for (const runId of runs.splice(0, runs.length - runsInTrend)) {
        await strikeRun(this.#reportsDir, series, runId);
      }
    }
    const present = await listVisible(join(this.#reportsDir, 'runs'));
    return present.map(series =>
      (entered.get(series) ?? []).map(runId => `runs/${series}/${runId}`),
    );
  }

  async describe(listing: string[][]): Promise<SeriesOverview[]> {
    const known = this.#summaries ?? (await this.#loadCache());
    const summaries = new Map<string, RunSummary | undefined>();
    for (const folder of listing.flat()) {
      if (!known.get(folder)) this.#unsaved++;
      summaries.set(folder, known.get(folder) ?? (await readSummary(this.#reportsDir, folder)));
    }
    this.#summaries = summaries;
    if (this.#unsaved >= cacheSlack) {
      await writeRecord(this.#reportsDir, cacheFile, JSON.stringify(Object.fromEntries(summaries)));
      this.#unsaved = 0;
    }
    return listing.flatMap(folders => {
      const earlier = folders.flatMap(folder => summaries.get(folder) ?? []);
      const newest = earlier.pop();
      return newest ? {newest, earlier} : [];
    });
  }

  async #entries(): Promise<Map<string, string[]>> {
    const runsBySeries = new Map<string, string[]>();
    for (const entry of await listVisible(join(this.#reportsDir, ledgerFolder))) {
      const [runId = '', series = ''] = entry.split('@');
      const runs = runsBySeries.get(series) ?? [];
      runsBySeries.set(series, runs);
      runs.push(runId);
    }
    return runsBySeries;
  }

  async #loadCache(): Promise<Map<string, RunSummary | undefined>> {
    const cached = Object.entries((await readRecord(this.#reportsDir, cacheFile)) ?? {});
    return new Map(cached.map(([folder, value]) => [folder, toSummary(value, folder)]));
  }
}
