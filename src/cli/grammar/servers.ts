import type {Argv} from 'yargs';
import {folderFlags, keepFlag, onChangeFlag, wholeNumberFlag} from '../flags.js';
import {callUsage, exitCodeHelp, lazily} from './parts.js';

export function addServers(parser: Argv): void {
  parser.command(
    'poll',
    'Take jobs from a server, and deliver their reports',
    command =>
      command
        .options({
          once: {type: 'boolean', default: false, describe: 'End after one job'},
          interval: wholeNumberFlag(
            'interval',
            1,
            'Seconds to wait when there is no job [default: 10]',
          ),
          tolerant: {
            type: 'boolean',
            default: false,
            describe: "Do not check the server's certificate",
          },
          concurrency: wholeNumberFlag('concurrency', 1, 'Jobs in work at once [default: 1]'),
          keep: keepFlag,
          ...onChangeFlag,
          ...folderFlags,
        })
        .epilogue('NETWATCH_URL_JOB and NETWATCH_URL_REPORT name the server.')
        .epilogue(`With --once: ${exitCodeHelp}`),
    lazily(() => import('../commands/poll.js')),
  );
  parser.command(
    'call [words..]',
    'Run one of Testaro\'s "node call" command lines',
    command =>
      command
        .positional('words', {type: 'string', array: true, describe: 'What followed "node call"'})
        .parserConfiguration({'unknown-options-as-args': true, 'parse-positional-numbers': false})
        .epilogue(`${callUsage}\n\nFOREVER and TOLERANT are true or false.`),
    lazily(() => import('../commands/call.js')),
  );
}
