import type {Job} from '../model/job/job.js';
import type {Report} from '../model/report/report.js';
import type {RunContext} from '../run/context.js';
import {newRunId, newWorkerName} from '../sources/identity.js';
import {BaselineFolder} from '../store/baselines.js';
import {openSeriesHistory} from '../store/history.js';
import {WriteLog} from '../system/write-log.js';
import type {Runner} from './runner.js';

/** Runs a job for its report alone. It reads baselines, and writes no file. */
export async function runUnstored(
  runner: Runner,
  {job, warnings}: {job: Job; warnings: string[]},
  {
    onProgress,
    signal = new AbortController().signal,
  }: Partial<Pick<RunContext, 'onProgress' | 'signal'>>,
): Promise<Report> {
  const home = {reportsDir: runner.settings.reportsDir, workingDir: undefined};
  const id = newRunId();
  const report = await runner.run(job, {
    signal,
    writes: new WriteLog(),
    run: {id, folder: null, worker: newWorkerName()},
    warnings,
    baselines: await BaselineFolder.open(home, job.visual.baselineDir),
    past: await openSeriesHistory(home, job, id),
    onProgress,
  });
  signal.throwIfAborted();
  return report;
}
