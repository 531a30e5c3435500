import {counted} from '../../model/wording.js';
import {IndexWriter} from '../../store/index-writer.js';
import {ReportsFolder} from '../../store/reports-folder.js';
import {listSeriesFolders} from '../../store/stored-runs.js';
import {listJobProblems} from '../../worker/job-problems.js';
import {prune} from '../../worker/prune.js';
import {exitCodes} from '../exit-codes.js';
import {type FolderFlags, settingsFor} from '../settings.js';
import {say} from '../terminal.js';

export async function execute({keep, ...folders}: FolderFlags & {keep: number}): Promise<number> {
  const {jobsDir, reportsDir} = settingsFor(folders);
  const home = {reportsDir, workingDir: process.cwd()};
  const series = await listSeriesFolders(reportsDir);
  const {deleted, waiting} = await prune(series, {home, jobsDir, keep}).finally(async () => {
    if (series.length > 0) await writeIndex(reportsDir, jobsDir);
  });
  const spared = `, and kept ${counted(waiting, 'older run')} with candidates to approve`;
  say(`Deleted ${counted(deleted, 'run')}${waiting > 0 ? spared : ''}.`);
  return exitCodes.passed;
}

async function writeIndex(reportsDir: string, jobsDir: string): Promise<void> {
  const errors: unknown[] = [];
  const index = new IndexWriter({
    reports: new ReportsFolder(reportsDir),
    listProblems: () => listJobProblems(jobsDir),
    watcher: undefined,
    onError: error => errors.push(error),
  });
  index.request();
  await index.close();
  if (errors.length > 0) throw errors[0];
}
