import type {Argv} from 'yargs';
import {folderFlags, formatFlag, keepFlag, textFlag} from '../flags.js';
import {lazily} from './parts.js';

const series = {type: 'string', demandOption: true, describe: "A job's id or series"} as const;
const runFlag = {
  run: textFlag('run', "A run's id, which is its folder's name [default: the newest]"),
};

export function addResults(parser: Argv): void {
  parser.command(
    'status',
    'Show what is waiting, running, done and failed',
    command => command.options(folderFlags),
    lazily(() => import('../commands/status.js')),
  );
  parser.command(
    'approve <series> [names..]',
    "Make a run's candidates the baselines",
    command =>
      command
        .positional('series', series)
        .positional('names', {type: 'string', array: true, describe: 'Only these candidates'})
        .options({...runFlag, ...folderFlags}),
    lazily(() => import('../commands/approve.js')),
  );
  parser.command(
    'render <series>',
    "Write a stored run's outputs again",
    command =>
      command.positional('series', series).options({...formatFlag, ...runFlag, ...folderFlags}),
    lazily(() => import('../commands/render.js')),
  );
  parser.command(
    'prune',
    "Delete each series' older runs, and their jobs in done",
    command =>
      command
        .options({keep: {...keepFlag, demandOption: true}, ...folderFlags})
        .epilogue('Baselines stay, and so does a run whose candidates wait for approval.'),
    lazily(() => import('../commands/prune.js')),
  );
}
