import type {Job} from '../model/job/job.js';
import {type RunContext, runJob} from '../run/run-job.js';
import type {PageContext, Scanned} from './executor.js';
import {pageJob} from './page-job.js';
import {Diversion, PageWatcher} from './page-watcher.js';
import type {Visit} from './plan/visit.js';

/** Visits one page of a site in a browser. Gives nothing if it is to be tried again. */
export async function testPage(
  job: Job,
  visit: Visit,
  {mayPostpone, onBusy, ...context}: PageContext & RunContext,
): Promise<Scanned | undefined> {
  let isPostponed = false;
  const watcher = new PageWatcher(job, visit, (fault, pauseMs) => {
    onBusy(pauseMs);
    isPostponed = mayPostpone;
    if (isPostponed) throw fault;
  });
  try {
    const report = await runJob(pageJob(job, visit), {...context, watcher});
    return {outcome: watcher.outcome, report};
  } catch (error) {
    if (isPostponed) return undefined;
    if (error instanceof Diversion) return {outcome: error.outcome};
    throw error;
  }
}
