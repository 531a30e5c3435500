import {join} from 'node:path';
import {defaultLeaseSeconds} from '../../worker/capacity.js';
import {watchFolder} from '../../worker/watch.js';
import {withRunner} from '../command-context.js';
import {displayFor} from '../display.js';
import {exitCodes} from '../exit-codes.js';
import type {ArgsOf, watch} from '../flags.js';
import {queueUrlOf} from '../queue-url.js';
import {settingsFor} from '../settings.js';
import {say, shortPath} from '../terminal.js';

export async function execute(args: ArgsOf<typeof watch>): Promise<number> {
  const {drain, concurrency, lease = defaultLeaseSeconds, keep, onChange} = args;
  const settings = settingsFor({...args, takesJobs: true});
  const url = args.queue === undefined ? undefined : queueUrlOf(args.queue, settings);
  const exitCode = await withRunner(settings, async ({runner, signal}) => {
    const display = displayFor(settings);
    const {onNotice} = display;
    const onWarning = display.warn;
    const onFault = (message: string): void => onNotice({kind: 'host-fault', message});
    const until = drain ? 'drained' : 'stopped';
    const options = {runner, signal, onNotice, onWarning, leaseSeconds: lease, keep, onChange};
    if (!drain) say(`Watching ${shortPath(join(settings.jobsDir, 'todo'))}. Ctrl-C stops.`);
    if (url) {
      const {withFleet} = await import('../../fleet/dispatch/with-fleet.js');
      const terms = {url, leaseMs: lease * 1000, mostPages: concurrency, patient: !drain, onFault};
      await withFleet({...options, ...terms, onNews: display.tell}, () =>
        watchFolder({...options, until}),
      );
    } else {
      // A drain mostly finds nothing to do, so it starts no browser until it has a job.
      if (!drain) runner.warm().catch(error => signal.aborted || onFault(error.message));
      await watchFolder({...options, until, concurrency});
    }
    return display.finish();
  });
  // Being stopped is how a watch ends.
  return drain ? exitCode : exitCodes.passed;
}
