import type {ListedJob} from '../../sources/list-source.js';
import {withSession} from '../session.js';
import {type FolderFlags, personalSettingsFor} from '../settings.js';

interface Args extends FolderFlags {
  files: string[];
  concurrency: number | undefined;
  baseUrl: URL | undefined;
}

export function execute(args: Args): Promise<number> {
  return withSession(personalSettingsFor(args), async session => {
    await session.runner.start();
    const [{moveFile, readNamedFile, shelvesFor}, {runList}] = await Promise.all([
      import('../job-files.js'),
      import('../run-list.js'),
    ]);
    const jobs: ListedJob[] = [];
    for (const path of args.files) {
      const file = await readNamedFile(path, shelvesFor(path, session.runner.settings.jobsDir));
      jobs.push(args.baseUrl ? moveFile(file, args.baseUrl) : file);
    }
    return runList(jobs, session, args.concurrency);
  });
}
