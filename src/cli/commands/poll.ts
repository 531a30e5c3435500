import {counted} from '../../model/wording.js';
import {forServerJobs, pollServer} from '../../worker/poll.js';
import {withRunner} from '../command-context.js';
import {displayFor} from '../display.js';
import {exitCodes} from '../exit-codes.js';
import type {ArgsOf, poll} from '../flags.js';
import {settingsFor} from '../settings.js';

export async function execute(args: ArgsOf<typeof poll>): Promise<number> {
  const {once, interval: seconds = 10} = args;
  const settings = forServerJobs(settingsFor(args));
  const display = displayFor(settings);
  const exitCode = await withRunner(settings, async context => {
    const unsent = await pollServer({...args, ...context, display, forever: !once, seconds});
    if (unsent === 0) return display.finish();
    display.warn(`The next poll will send ${counted(unsent, 'report')} that this one could not.`);
    return exitCodes.fault;
  });
  // Being stopped is how polling ends.
  return once ? exitCode : exitCodes.passed;
}
