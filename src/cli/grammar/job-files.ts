import type {Argv} from 'yargs';
import {folderFlags} from '../flags.js';
import {files, lazily} from './parts.js';

export function addJobFiles(parser: Argv): void {
  parser.command(
    'submit <files..>',
    'Validate job files and put copies in todo, or in recurring if they have a schedule',
    command => command.positional('files', files).options(folderFlags),
    lazily(() => import('../commands/submit.js')),
  );
  parser.command(
    'validate <files..>',
    'List every fault in job files, with its fix',
    command => command.positional('files', files).options({jobs: folderFlags.jobs}),
    lazily(() => import('../commands/validate.js')),
  );
  parser.command(
    'import <file>',
    'Print the job for a recorded user path or a Chrome DevTools Recorder export',
    command =>
      command
        .positional('file', {type: 'string', demandOption: true, describe: 'The recording'})
        .example('$0 import checkout.json > checkout-job.json', 'Save the job'),
    lazily(() => import('../commands/import.js')),
  );
}
