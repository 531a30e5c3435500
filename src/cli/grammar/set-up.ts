import type {Argv} from 'yargs';
import {folderFlags} from '../flags.js';
import {lazily} from './parts.js';

export function addSetUp(parser: Argv): void {
  parser.command(
    'doctor [files..]',
    'Try the browser, the folders and each engine, and print each fix',
    command =>
      command
        .positional('files', {type: 'string', array: true, describe: 'Jobs whose needs to check'})
        .options(folderFlags),
    lazily(() => import('../commands/doctor.js')),
  );
  parser.command(
    'demo',
    'Test a small shop on this machine with the sample jobs',
    command => command.options(folderFlags),
    lazily(() => import('../commands/demo.js')),
  );
}
