import {exitCodes} from '../exit-codes.js';
import {readNamedFile, shelvesFor, showRemarks} from '../job-files.js';
import {settingsFor} from '../settings.js';
import {say} from '../terminal.js';

export async function execute({
  files,
  jobs,
}: {
  files: string[];
  jobs: string | undefined;
}): Promise<number> {
  const {jobsDir} = settingsFor({jobs});
  let exitCode: number = exitCodes.passed;
  for (const path of files) {
    const file = await readNamedFile(path, shelvesFor(path, jobsDir));
    if (showRemarks(file, line => say(line))) say(`${path}: `, ['green', 'valid']);
    else exitCode = exitCodes.fault;
  }
  return exitCode;
}
