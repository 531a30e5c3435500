import {randomBytes} from 'node:crypto';
import {readdir, rename, rm, stat, writeFile} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import fs from 'fs-extra';
import {Fault, messageOf} from '../model/errors.js';
import type {Call} from '../model/events.js';
import type {RunSummary} from '../model/overview.js';
import type {Report} from '../model/report/report.js';
import type {RunFiles} from '../model/run-files.js';
import {renderOutputs} from '../reporters/outputs.js';
import {summarise} from '../reporters/summary.js';
import {approvalFile} from './approval.js';
import type {BaselineHome} from './baselines.js';
import {inside, nothingIfMissing, toJsonFile} from './files.js';

const abandonedAfterMs = 24 * 60 * 60 * 1000;

/** A run's folder while it is being written, under a hidden name in `runs`. */
export class RunDraft implements RunFiles {
  readonly #path: string;
  readonly #target: string;
  readonly #calls: string[] = [];
  #failure: Fault | undefined;

  private constructor(path: string, target: string) {
    this.#path = path;
    this.#target = target;
  }

  static async open(reportsDir: string, runId: string, folder: string): Promise<RunDraft> {
    const runs = await runsFolder(reportsDir);
    const target = await inside(reportsDir, folder);
    const path = join(runs, `.${runId}.${randomBytes(4).toString('hex')}`);
    await fs.ensureDir(path);
    return new RunDraft(path, target);
  }

  readonly onCall = (call: Call): void => void this.#calls.push(`${JSON.stringify(call)}\n`);

  async write(path: string, content: string | Uint8Array): Promise<void> {
    const file = await inside(this.#path, path);
    try {
      await fs.outputFile(file, content);
    } catch (error) {
      // The run may take this for one act's failure, but a full disk must fail no job.
      this.#failure ??= asHostFault(error);
      throw this.#failure;
    }
  }

  /** Makes the run appear, whole, unless `confirm` rejects. */
  async publish(
    report: Report,
    home: BaselineHome,
    confirm: () => Promise<void>,
  ): Promise<RunSummary> {
    if (this.#failure) throw this.#failure;
    const summary = summarise(report);
    const outputs = [
      ...renderOutputs(report, report.formats ?? []),
      {name: 'calls.ndjson', content: this.#calls.join('')},
      {name: 'summary.json', content: toJsonFile(summary)},
      ...approvalFile(report, home),
    ];
    for (const {name, content} of outputs) await this.write(name, content);
    // Flushed, since the job is about to be called done and the rest can be rendered again.
    await writeFile(join(this.#path, 'report.json'), toJsonFile(report), {flush: true});
    await fs.ensureDir(dirname(this.#target));
    await confirm();
    await rename(this.#path, this.#target).catch(async error => {
      // Either a taker removed the draft, or NFS reports the failure of a rename that happened.
      await confirm();
      if (!(await fs.pathExists(join(this.#target, 'report.json')))) throw error;
    });
    return summary;
  }

  /** Does nothing once the run is published. */
  async discard(): Promise<void> {
    await rm(this.#path, {recursive: true, force: true}).catch(() => {});
  }
}

/**
 * Removes the drafts of a run's earlier attempts. An owner that was paused just after confirming
 * its lease then has nothing left to publish.
 */
export function removeDraftsOf(reportsDir: string, runId: string): Promise<void> {
  return removeDrafts(reportsDir, async name => name.startsWith(`.${runId}.`));
}

/** Removes what killed commands left, once it is far older than any job may get. */
export function removeAbandonedDrafts(reportsDir: string): Promise<void> {
  return removeDrafts(reportsDir, async (_, path) => {
    const stats = await stat(path).catch(nothingIfMissing);
    return stats !== undefined && Date.now() - stats.mtimeMs > abandonedAfterMs;
  });
}

async function removeDrafts(
  reportsDir: string,
  isDead: (name: string, path: string) => Promise<boolean>,
): Promise<void> {
  const runs = await runsFolder(reportsDir);
  for (const name of (await readdir(runs).catch(nothingIfMissing)) ?? []) {
    const path = join(runs, name);
    if (!/^\.\d{6}T/.test(name) || !(await isDead(name, path))) continue;
    // Renamed first, so that a half-deleted draft cannot be published.
    await rename(path, `${path}~`).catch(nothingIfMissing);
    await rm(`${path}~`, {recursive: true, force: true, maxRetries: 3});
  }
}

/** A link in the place of this folder is no job's fault. */
function runsFolder(reportsDir: string): Promise<string> {
  return inside(reportsDir, 'runs').catch(error => Promise.reject(asHostFault(error)));
}

function asHostFault(error: unknown): Fault {
  return new Fault('host', `Cannot write a report: ${messageOf(error)}`, {cause: error});
}
