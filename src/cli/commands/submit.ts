import {submitJob, submitSchedule} from '../../sources/folder/submit.js';
import {searchPathOfJobs} from '../../sources/shared-files.js';
import {exitCodes} from '../exit-codes.js';
import {readNamedFile, showProblems} from '../job-files.js';
import {type FolderFlags, settingsFor} from '../settings.js';
import {say, shortPath} from '../terminal.js';

export async function execute(args: FolderFlags & {files: string[]}): Promise<number> {
  const {jobsDir} = settingsFor(args);
  let exitCode: number = exitCodes.passed;
  for (const path of args.files) {
    // Only the job is copied, so its shared file must be where the workers will look.
    const file = await readNamedFile(path, [searchPathOfJobs(jobsDir)]);
    const isScheduled = file.payload.kind === 'job' && file.payload.job.schedule;
    const submit = isScheduled ? submitSchedule : submitJob;
    if (!showProblems(file)) exitCode = exitCodes.fault;
    else say(shortPath(await submit(jobsDir, {fileName: path, bytes: file.bytes})));
  }
  return exitCode;
}
