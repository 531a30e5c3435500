import yargs from 'yargs';
import {Fault} from '../../model/errors.js';
import {ownVersion} from '../../system/package.js';
import {addJobFiles} from './job-files.js';
import {addResults} from './results.js';
import {addServers} from './servers.js';
import {addSetUp} from './set-up.js';
import {addTesting} from './testing.js';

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
  for (const add of [addTesting, addServers, addJobFiles, addResults, addSetUp]) add(parser);
  await parser.parseAsync();
}
