import {counted} from '../../model/wording.js';
import {forServerJobs, pollServer} from '../../worker/poll.js';
import {displayFor} from '../display.js';
import {exitCodes} from '../exit-codes.js';
import {withSession} from '../session.js';
import {type FolderFlags, settingsFor} from '../settings.js';

interface Args extends FolderFlags {
  once: boolean;
  interval: number | undefined;
  tolerant: boolean;
  concurrency: number | undefined;
  keep: number | undefined;
  onChange: string | undefined;
}

export async function execute(args: Args): Promise<number> {
  const {once, interval: seconds = 10} = args;
  const settings = forServerJobs(settingsFor(args));
  const display = displayFor(settings);
  const exitCode = await withSession(settings, async session => {
    const unsent = await pollServer({...args, ...session, display, forever: !once, seconds});
    if (unsent === 0) return display.finish();
    display.warn(`The next poll will send ${counted(unsent, 'report')} that this one could not.`);
    return exitCodes.fault;
  });
  // Being stopped is how polling ends.
  return once ? exitCode : exitCodes.passed;
}
