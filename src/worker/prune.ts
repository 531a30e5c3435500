import {rm, unlink} from 'node:fs/promises';
import {join} from 'node:path';
import type {RunSummary} from '../model/overview.js';
import {parseClaimName} from '../sources/claim-record.js';
import {jobFolders, listJobs, noneIfMissing} from '../sources/folder/layout.js';
import {exists, taggedName} from '../sources/folder/moves.js';
import type {BaselineHome} from '../store/baselines.js';
import {inside} from '../store/files.js';
import {type Pruned, pruneSeries} from '../store/prune.js';
import {safeName} from '../system/names.js';
import {nothingIfMissing} from '../system/paths.js';

export interface Retention {
  home: BaselineHome;
  jobsDir: string;
  keep: number;
  /** The ids of runs that this process still needs. */
  spared?: ReadonlySet<string>;
}

/** Deletes the older runs in the named folders of `runs`, and their jobs in `done`. */
export async function prune(seriesFolders: string[], retention: Retention): Promise<Pruned> {
  const {home, jobsDir, keep, spared = []} = retention;
  const total = {deleted: 0, waiting: 0};
  for (const name of seriesFolders) {
    const {deleted, waiting} = await pruneSeries(name, {
      home,
      keep,
      listInUse: async () => new Set([...(await runsInWork(jobsDir)), ...spared]),
      removeJob: (run, listSurvivors) => removeDoneJob(jobsDir, run, listSurvivors),
    });
    total.deleted += deleted;
    total.waiting += waiting;
  }
  return total;
}

/** A job that has not reached `done` would be performed again if its run went missing. */
async function runsInWork(jobsDir: string): Promise<string[]> {
  const names = await listJobs(jobFolders(jobsDir).running).catch(noneIfMissing);
  return names.flatMap(name => parseClaimName(name)?.runId ?? []);
}

/** A job in `done` has its run's id in its name, unless the plain name was free. */
async function removeDoneJob(
  jobsDir: string,
  {jobId, runId}: RunSummary,
  listSurvivors: () => Promise<RunSummary[]>,
): Promise<void> {
  const done = await inside(jobsDir, 'done');
  const name = `${safeName(jobId)}.json`;
  const tagged = (tag: string): string => join(done, taggedName(name, safeName(tag)));
  if (await unlink(tagged(runId)).then(() => true, nothingIfMissing)) return;
  // A run by hand has no job here, and the plain name may then be a surviving run's.
  for (const other of await listSurvivors()) {
    if (other.jobId === jobId && !(await exists(tagged(other.runId)))) return;
  }
  await rm(join(done, name), {force: true});
}
