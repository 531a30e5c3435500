import {exitCodes} from '../exit-codes.js';
import {readNamedFile, searchPathsFor, showProblems} from '../job-files.js';
import {type FolderFlags, settingsFor} from '../settings.js';
import {say} from '../terminal.js';

export async function execute(args: FolderFlags & {files: string[]}): Promise<number> {
  const {jobsDir} = settingsFor(args);
  let exitCode: number = exitCodes.passed;
  for (const path of args.files) {
    const file = await readNamedFile(path, searchPathsFor(path, jobsDir));
    if (showProblems(file, line => say(line))) say(`${path}: `, ['green', 'valid']);
    else exitCode = exitCodes.fault;
  }
  return exitCode;
}
