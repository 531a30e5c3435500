import type {ScanFlags} from '../scan-flags.js';
import {toUrl} from '../scan-target.js';
import {withSession} from '../session.js';
import {type FolderFlags, personalSettingsFor} from '../settings.js';

type Args = FolderFlags & ScanFlags & {urls: string[] | undefined; concurrency: number | undefined};

export function execute(args: Args): Promise<number> {
  const urls = [...new Set(args.urls?.map(typed => toUrl(typed, process.cwd())))];
  return withSession(personalSettingsFor(args), async session => {
    await session.runner.start();
    const [{scanJobs}, {runList}] = await Promise.all([
      import('../scan-jobs.js'),
      import('../run-list.js'),
    ]);
    return runList(await scanJobs(urls, args), session, args.concurrency);
  });
}
