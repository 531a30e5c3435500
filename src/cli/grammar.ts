// Each command's code is imported only when it is given, which keeps the quick ones quick.
import yargs, {type Argv} from 'yargs';
import {Fault} from '../model/errors.js';
import {ownVersion} from '../system/package.js';
import {
  baseUrlFlag,
  concurrencyFlag,
  folderFlags,
  formatFlag,
  keepFlag,
  leaseFlag,
  onChangeFlag,
  textFlag,
} from './flags.js';
import {scanFlags} from './scan-flags.js';

const files = {type: 'string', array: true, demandOption: true, describe: 'Job files'} as const;
const series = {type: 'string', demandOption: true, describe: "A job's id or series"} as const;
const runFlag = {
  run: textFlag('run', "A run's id, which is its folder's name [default: the newest]"),
};

const exitCodeHelp =
  'Exit codes: 0 all passed; 1 a job failed; 2 a job was inconclusive; ' +
  '3 wrong usage, an invalid job, or a fault of this machine.';

export async function runCommandLine(args: string[]): Promise<void> {
  const parser = yargs(args)
    .scriptName('dropkerb')
    .usage('Drop a job in a folder; get an accessibility report and a verdict.\n\n$0 <command>')
    .locale('en')
    .parserConfiguration({'dot-notation': false, 'parse-positional-numbers': false})
    .version(ownVersion())
    .alias('help', 'h')
    .strict()
    .recommendCommands()
    .demandCommand(1, 'Name a command, such as "dropkerb scan https://example.org/".')
    .exitProcess(false)
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .fail((message, error) => {
      throw message ? new Fault('usage', `${message}\nAdd --help to see the usage.`) : error;
    });
  for (const add of [addTesting, addJobFiles, addResults, addSetUp]) add(parser);
  await parser.parseAsync();
}

/** Runs a command's `execute`, whose result is the exit code. */
function lazily<Args>(
  load: () => Promise<{execute(args: Args): Promise<number>}>,
): (args: Args) => Promise<void> {
  return async args => {
    process.exitCode = await (await load()).execute(args);
  };
}

function addTesting(parser: Argv): void {
  parser.command(
    'watch',
    'Perform the jobs in todo until stopped',
    command =>
      command
        .options({
          drain: {type: 'boolean', default: false, describe: 'End when nothing is due (for cron)'},
          ...concurrencyFlag,
          ...leaseFlag,
          keep: keepFlag,
          ...onChangeFlag,
          ...folderFlags,
        })
        .epilogue(`With --drain: ${exitCodeHelp}`),
    lazily(() => import('./commands/watch.js')),
  );
  parser.command(
    'run <files..>',
    'Perform job files where they lie',
    command =>
      command
        .positional('files', files)
        .options({...baseUrlFlag, ...concurrencyFlag, ...folderFlags})
        .epilogue(exitCodeHelp),
    lazily(() => import('./commands/run.js')),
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
        .example('$0 scan dist/index.html --a11y fail', 'Fail on a serious finding')
        .epilogue(exitCodeHelp),
    lazily(() => import('./commands/scan.js')),
  );
}

function addJobFiles(parser: Argv): void {
  parser.command(
    'submit <files..>',
    'Validate job files and put copies in todo, or in recurring if they have a schedule',
    command => command.positional('files', files).options(folderFlags),
    lazily(() => import('./commands/submit.js')),
  );
  parser.command(
    'validate <files..>',
    'List every fault in job files, with its fix',
    command => command.positional('files', files).options({jobs: folderFlags.jobs}),
    lazily(() => import('./commands/validate.js')),
  );
  parser.command(
    'import <file>',
    'Print the job for a recorded user path or a Chrome DevTools Recorder export',
    command =>
      command
        .positional('file', {type: 'string', demandOption: true, describe: 'The recording'})
        .example('$0 import checkout.json > checkout-job.json', 'Save the job'),
    lazily(() => import('./commands/import.js')),
  );
}

function addResults(parser: Argv): void {
  parser.command(
    'status',
    'Show what is waiting, running, done and failed',
    command => command.options(folderFlags),
    lazily(() => import('./commands/status.js')),
  );
  parser.command(
    'approve <series> [names..]',
    "Make a run's candidates the baselines",
    command =>
      command
        .positional('series', series)
        .positional('names', {type: 'string', array: true, describe: 'Only these candidates'})
        .options({...runFlag, ...folderFlags}),
    lazily(() => import('./commands/approve.js')),
  );
  parser.command(
    'render <series>',
    "Write a stored run's outputs again",
    command =>
      command.positional('series', series).options({...formatFlag, ...runFlag, ...folderFlags}),
    lazily(() => import('./commands/render.js')),
  );
  parser.command(
    'prune',
    "Delete each series' older runs, and their jobs in done",
    command =>
      command
        .options({keep: {...keepFlag, demandOption: true}, ...folderFlags})
        .epilogue('Baselines stay, and so does a run whose candidates wait for approval.'),
    lazily(() => import('./commands/prune.js')),
  );
}

function addSetUp(parser: Argv): void {
  parser.command(
    'doctor [files..]',
    'Try the browser, the folders and each engine, and print each fix',
    command =>
      command
        .positional('files', {type: 'string', array: true, describe: 'Jobs whose needs to check'})
        .options(folderFlags),
    lazily(() => import('./commands/doctor.js')),
  );
  parser.command(
    'demo',
    'Test a small shop on this machine with the sample jobs',
    command => command.options(folderFlags),
    lazily(() => import('./commands/demo.js')),
  );
}
