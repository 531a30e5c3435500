import type {Argv} from 'yargs';
import {
  baseUrlFlag,
  concurrencyFlag,
  folderFlags,
  keepFlag,
  leaseFlag,
  onChangeFlag,
  queueFlag,
} from '../flags.js';
import {scanFlags} from '../scan-flags.js';
import {exitCodeHelp, files, lazily} from './parts.js';

export function addTesting(parser: Argv): void {
  parser.command(
    'watch',
    'Perform the jobs in todo until stopped',
    command =>
      command
        .options({
          drain: {type: 'boolean', default: false, describe: 'End when nothing is due (for cron)'},
          ...concurrencyFlag,
          ...leaseFlag,
          ...queueFlag('Hand the pages to the workers of this queue'),
          keep: keepFlag,
          ...onChangeFlag,
          ...folderFlags,
        })
        .epilogue(`With --drain: ${exitCodeHelp}`),
    lazily(() => import('../commands/watch.js')),
  );
  parser.command(
    'worker',
    'Test the pages that "watch --queue" hands out, until stopped',
    command => command.options({...queueFlag('The queue'), ...concurrencyFlag, ...leaseFlag}),
    lazily(() => import('../commands/worker.js')),
  );
  parser.command(
    'run <files..>',
    'Perform job files where they lie',
    command =>
      command
        .positional('files', files)
        .options({...baseUrlFlag, ...concurrencyFlag, ...folderFlags})
        .epilogue(exitCodeHelp),
    lazily(() => import('../commands/run.js')),
  );
  parser.command(
    'scan [urls..]',
    'Test pages with no job file',
    command =>
      command
        .positional('urls', {
          ...files,
          demandOption: false,
          describe: 'URLs, hosts, or paths of pages',
        })
        .options({...scanFlags, ...concurrencyFlag, ...folderFlags})
        .example('$0 scan example.org', 'Report on one page')
        .example('$0 scan example.org --crawl', 'Report on a whole site')
        .example('$0 scan dist/index.html --max-serious 0', 'Fail only on a serious finding')
        .epilogue(exitCodeHelp),
    lazily(() => import('../commands/scan.js')),
  );
}
