import {FolderSource} from '../sources/folder/folder-source.js';
import {type LatestRunOf, newWorkerName} from '../sources/identity.js';
import {latestRun} from '../store/stored-runs.js';
import {defaultLeaseSeconds} from './capacity.js';
import {type WorkOptions, work} from './work.js';

export interface WatchOptions
  extends Pick<WorkOptions, 'runner' | 'signal' | 'onNotice' | 'keep' | 'onChange' | 'onWarning'> {
  until: 'stopped' | 'drained' | 'one-job';
  concurrency?: number | undefined;
  leaseSeconds?: number | undefined;
  pollMs?: number;
}

/** Performs the jobs in `todo`. */
export function watchFolder(options: WatchOptions): Promise<void> {
  const {runner, until, pollMs = 750} = options;
  const {jobsDir, reportsDir} = runner.settings;
  const drain = until === 'drained';
  const worker = newWorkerName();
  const leaseMs = (options.leaseSeconds ?? defaultLeaseSeconds) * 1000;
  const latestRunOf: LatestRunOf = series => latestRun(reportsDir, series).catch(() => undefined);
  runner.pages.count = options.concurrency ?? runner.pages.count;
  return work({
    ...options,
    source: new FolderSource({jobsDir, worker, leaseMs, pollMs, drain, latestRunOf}),
    concurrency: () => (until === 'one-job' ? 1 : runner.pages.count),
    home: {reportsDir, workingDir: undefined},
    patient: !drain,
    watching: true,
    single: until === 'one-job',
    worker,
  });
}
