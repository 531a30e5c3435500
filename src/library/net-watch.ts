import {displayFor} from '../cli/display.js';
import {complain} from '../cli/terminal.js';
import {isFault} from '../model/errors.js';
import {withSharedRunner} from './shared-runner.js';

/**
 * Asks the server that the `NETWATCH_` variables name for jobs, and delivers their reports. Unless
 * `forever`, it waits for one job, does it and ends. `seconds` is the wait when there is no job, at
 * least 1. `tolerant` accepts any certificate from the server. The signal stops it.
 * Resolves to false if a variable is wrong, the server turns the worker away, or a report still
 * waits to be sent, which the next call then does.
 */
export async function netWatch(
  forever = false,
  seconds = 10,
  tolerant = false,
  {signal = new AbortController().signal}: {signal?: AbortSignal} = {},
): Promise<boolean> {
  const {forServerJobs, pollServer} = await import('../worker/poll.js');
  const options = {forever, seconds: Number(seconds) || 1, tolerant: tolerant === true, signal};
  try {
    const unsent = await withSharedRunner(
      runner => pollServer({...options, runner, display: displayFor(runner.settings)}),
      forServerJobs,
    );
    return unsent === 0;
  } catch (error) {
    if (!isFault(error, 'usage')) throw error;
    complain(error.message, 'error');
    return false;
  }
}
