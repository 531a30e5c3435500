import {describeProblem} from '../intake/problem.js';
import {checkJob} from '../intake/read-job.js';
import {rejectedJob} from '../intake/rejected-job.js';
import {isFault, messageOf} from '../model/errors.js';
import type {ProgressListener} from '../model/events.js';
import type {JobInput} from '../model/job/job.js';
import type {RejectedJob, Report} from '../model/report/report.js';
import {runUnstored} from '../worker/unstored.js';
import {withSharedRunner} from './shared-runner.js';

export interface RunOptions {
  /** Hears the job's progress events. An error that it throws is logged and ignored. */
  onProgress?: ProgressListener | undefined;
  /** Stops the job, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/**
 * Performs a job and gives its report. It writes no file, and leaves the job unchanged.
 * An invalid job comes back with `jobData.aborted` and its first fault. The call rejects only if
 * this machine cannot work (a `Fault` with the code `host`), or if the signal fires.
 */
export async function doJob(
  job: JobInput,
  options: RunOptions = {},
): Promise<Report | RejectedJob> {
  const onProgress = forgiving(options.onProgress);
  const reading = await checkJob(job);
  if (!reading.job) {
    return reject(job, reading.problems.map(problem => describeProblem(problem))[0], onProgress);
  }
  const valid = {job: reading.job, warnings: reading.warnings.map(each => describeProblem(each))};
  try {
    return await withSharedRunner(runner => runUnstored(runner, valid, {...options, onProgress}));
  } catch (error) {
    if (isFault(error, 'refused')) return reject(job, error.message, onProgress);
    throw error;
  }
}

function reject(
  job: unknown,
  fault: string | undefined,
  onProgress: ProgressListener,
): RejectedJob {
  const rejected = rejectedJob(job, fault ?? '');
  const id = typeof rejected.id === 'string' ? rejected.id : undefined;
  onProgress({event: 'jobEnd', id, aborted: true});
  return rejected;
}

function forgiving(listener: ProgressListener | undefined): ProgressListener {
  const log = (error: unknown): void => console.error(`onProgress threw: ${messageOf(error)}`);
  // Being async, this also catches the rejection of an async listener.
  const call = async (...event: Parameters<ProgressListener>): Promise<void> =>
    listener?.(...event);
  return event => void call(event).catch(log);
}
