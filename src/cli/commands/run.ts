import type {ListedJob} from '../../sources/list-source.js';
import {withSession} from '../session.js';
import {type FolderFlags, personalSettingsFor} from '../settings.js';

interface Args extends FolderFlags {
  files: string[];
  concurrency: number | undefined;
}

export function execute(args: Args): Promise<number> {
  return withSession(personalSettingsFor(args), async session => {
    await session.runner.start();
    const [{readNamedFile}, {runList}] = await Promise.all([
      import('../job-files.js'),
      import('../run-list.js'),
    ]);
    const jobs: ListedJob[] = [];
    for (const file of args.files) jobs.push(await readNamedFile(file));
    return runList(jobs, session, args.concurrency);
  });
}
