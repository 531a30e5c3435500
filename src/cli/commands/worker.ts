import {serveQueue} from '../../fleet/serve/serve-queue.js';
import {counted} from '../../model/wording.js';
import {defaultConcurrency, defaultLeaseSeconds} from '../../worker/capacity.js';
import {withRunner} from '../command-context.js';
import {displayFor} from '../display.js';
import {exitCodes} from '../exit-codes.js';
import {queueUrlOf} from '../queue-url.js';
import {settingsFor} from '../settings.js';
import {say} from '../terminal.js';

interface Args {
  queue: string | undefined;
  concurrency: number | undefined;
  lease: number | undefined;
}

export async function execute(args: Args): Promise<number> {
  const {concurrency = defaultConcurrency(), lease = defaultLeaseSeconds} = args;
  const settings = settingsFor({takesJobs: true});
  const url = queueUrlOf(args.queue, settings);
  await withRunner(settings, async ({runner, signal}) => {
    const display = displayFor(settings);
    say(`Serving the queue at ${url.host}, ${counted(concurrency, 'page')} at once. Ctrl-C stops.`);
    await serveQueue({
      url,
      runner,
      concurrency,
      leaseMs: lease * 1000,
      signal,
      onNotice: display.onNotice,
      onNews: display.tell,
      onWarning: display.warn,
    });
    return exitCodes.passed;
  });
  // Being stopped is how a worker ends.
  return exitCodes.passed;
}
