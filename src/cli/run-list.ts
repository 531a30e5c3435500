import {newWorkerName} from '../sources/identity.js';
import {type ListedJob, ListSource} from '../sources/list-source.js';
import {defaultConcurrency} from '../worker/capacity.js';
import {work} from '../worker/work.js';
import type {CommandContext} from './command-context.js';
import {Display} from './display.js';

/** Performs jobs that the user gave in person, and gives the exit code. */
export async function runList(
  jobs: ListedJob[],
  {runner, signal}: CommandContext,
  concurrency = defaultConcurrency(),
): Promise<number> {
  const {reportsDir} = runner.settings;
  const display = new Display(reportsDir);
  runner.pages.count = concurrency;
  await work({
    source: new ListSource(jobs),
    worker: newWorkerName(),
    home: {reportsDir, workingDir: process.cwd()},
    patient: false,
    watching: false,
    onNotice: display.onNotice,
    concurrency: () => concurrency,
    runner,
    signal,
  });
  return display.finish();
}
