import type {ListedJob} from '../../sources/list-source.js';
import {withRunner} from '../command-context.js';
import type {ArgsOf, run} from '../flags.js';
import {personalSettingsFor} from '../settings.js';

export function execute(args: ArgsOf<typeof run> & {files: string[]}): Promise<number> {
  return withRunner(personalSettingsFor(args), async context => {
    await context.runner.start();
    const [{moveFile, readNamedFile, searchPathsFor}, {runList}] = await Promise.all([
      import('../job-files.js'),
      import('../run-list.js'),
    ]);
    const jobs: ListedJob[] = [];
    for (const path of args.files) {
      const file = await readNamedFile(path, searchPathsFor(path, context.runner.settings.jobsDir));
      jobs.push(args.baseUrl ? moveFile(file, args.baseUrl) : file);
    }
    return runList(jobs, context, args.concurrency);
  });
}
