import {join} from 'node:path';
import {watchFolder} from '../../worker/watch.js';
import {displayFor} from '../display.js';
import {exitCodes} from '../exit-codes.js';
import {withSession} from '../session.js';
import {type FolderFlags, settingsFor} from '../settings.js';
import {say, shortPath} from '../terminal.js';

interface Args extends FolderFlags {
  drain: boolean;
  concurrency: number | undefined;
  lease: number | undefined;
  keep: number | undefined;
  onChange: string | undefined;
}

export async function execute(args: Args): Promise<number> {
  const {drain, concurrency, lease, keep, onChange} = args;
  const settings = settingsFor(args);
  const exitCode = await withSession(settings, async ({runner, signal}) => {
    const display = displayFor(settings);
    const {onNotice} = display;
    // A drain mostly finds nothing to do, so it starts no browser until it has a job.
    if (!drain) {
      runner
        .warm()
        .catch(error => signal.aborted || onNotice({kind: 'host-fault', message: error.message}));
      say(`Watching ${shortPath(join(settings.jobsDir, 'todo'))}. Ctrl-C stops.`);
    }
    const until = drain ? 'drained' : 'stopped';
    await watchFolder({
      runner,
      signal,
      onNotice,
      until,
      concurrency,
      leaseSeconds: lease,
      keep,
      onChange,
      onWarning: display.warn,
    });
    return display.finish();
  });
  // Being stopped is how a watch ends.
  return drain ? exitCode : exitCodes.passed;
}
