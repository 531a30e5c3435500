import {submitJob} from '../../sources/folder/submit.js';
import {exitCodes} from '../exit-codes.js';
import {readNamedFile, showRemarks} from '../job-files.js';
import {type FolderFlags, settingsFor} from '../settings.js';
import {say, shortPath} from '../terminal.js';

export async function execute(args: FolderFlags & {files: string[]}): Promise<number> {
  const {jobsDir} = settingsFor(args);
  let exitCode: number = exitCodes.passed;
  for (const path of args.files) {
    const file = await readNamedFile(path);
    if (!showRemarks(file)) exitCode = exitCodes.fault;
    else say(shortPath(await submitJob(jobsDir, {fileName: path, bytes: file.bytes})));
  }
  return exitCode;
}
