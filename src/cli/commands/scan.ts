import {withRunner} from '../command-context.js';
import type {ArgsOf, scan} from '../flags.js';
import {toUrl} from '../scan-target.js';
import {personalSettingsFor} from '../settings.js';

export function execute(args: ArgsOf<typeof scan> & {urls: string[] | undefined}): Promise<number> {
  const urls = [...new Set(args.urls?.map(typed => toUrl(typed, process.cwd())))];
  return withRunner(personalSettingsFor(args), async context => {
    await context.runner.start();
    const [{scanJobs}, {runList}] = await Promise.all([
      import('../scan-jobs.js'),
      import('../run-list.js'),
    ]);
    return runList(await scanJobs(urls, args), context, args.concurrency);
  });
}
