import {displayFor} from '../cli/display.js';
import {watchFolder} from '../worker/watch.js';
import {withSharedRunner} from './shared-runner.js';

const leastSeconds = 5;

/**
 * Performs the jobs in `JOBDIR/todo`. Unless `forever`, it waits for one job, does it and ends.
 * `seconds` is the time between listings, at least 5; on a local disk a new job starts at once.
 * The signal stops it, and unfinished jobs go back to `todo`.
 */
export function dirWatch(
  forever = false,
  seconds = leastSeconds,
  {signal = new AbortController().signal}: {signal?: AbortSignal} = {},
): Promise<void> {
  return withSharedRunner(runner =>
    watchFolder({
      runner,
      signal,
      onNotice: displayFor(runner.settings).onNotice,
      until: forever ? 'stopped' : 'one-job',
      pollMs: Math.max(Number(seconds) || 0, leastSeconds) * 1000,
    }),
  );
}
