import type {ProgressListener} from '../model/events.js';
import type {Job} from '../model/job/job.js';
import type {Report} from '../model/report/report.js';
import {newRunId, newWorkerName} from '../sources/identity.js';
import {BaselineFolder} from '../store/baselines.js';
import type {Runner} from './runner.js';

export interface RunOptions {
  /** Hears the job's progress events. An error that it throws is logged and ignored. */
  onProgress?: ProgressListener | undefined;
  /** Stops the job, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** Runs a job for its report alone. It reads baselines, and writes no file. */
export async function runUnstored(
  runner: Runner,
  {job, warnings}: {job: Job; warnings: string[]},
  {onProgress, signal = new AbortController().signal}: RunOptions,
): Promise<Report> {
  const home = {reportsDir: runner.settings.reportsDir, workingDir: undefined};
  return runner.run(job, {
    signal,
    run: {id: newRunId(), folder: null, worker: newWorkerName()},
    warnings,
    baselines: await BaselineFolder.open(home, job.visual.baselineDir),
    onProgress,
  });
}
