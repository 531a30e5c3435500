import {isFault, messageOf} from '../model/errors.js';
import type {Job} from '../model/job/job.js';
import type {PageShelf} from '../model/page-shelf.js';
import type {Report} from '../model/report/report.js';
import {type RunContext, runJob} from '../run/run-job.js';
import {shortHash} from '../system/names.js';
import type {Redactor} from '../system/redactor.js';
import {pageJob} from './page-job.js';
import {Diversion, PageWatcher} from './page-watcher.js';
import type {Outcome, Visit} from './plan/visit.js';

export interface Scanned {
  outcome: Outcome;
  report?: Report;
}

export interface PageContext extends RunContext {
  shelf?: PageShelf | undefined;
  /** The page's folder, relative to the run's. */
  folder: string;
  /** Hears that the host asked for a pause, and says whether the page will be tried again. */
  onBusy(pauseMs: number): boolean;
}

/**
 * Visits one page of a site, and shelves its report if it is a page to test. Gives nothing if it
 * is to be tried again. Rejects only with a `host` fault, or with the signal's reason.
 */
export async function scanPage(
  job: Job,
  visit: Visit,
  {shelf, folder, onBusy, ...context}: PageContext,
): Promise<Scanned | undefined> {
  const {run, signal} = context;
  const draft = await shelf?.openPage(folder);
  let postponement: Error | undefined;
  const watcher = new PageWatcher(job, visit, (fault, pauseMs) => {
    if (!onBusy(pauseMs)) return;
    postponement = fault;
    throw fault;
  });
  try {
    const report = await runJob(pageJob(job, visit), {
      ...context,
      run: {...run, folder: run.folder && `${run.folder}/${folder}`},
      warnings: [],
      files: draft,
      watcher,
      onProgress: undefined,
      onCall: draft && (call => [context, draft].map(log => log.onCall?.(call))),
    });
    // A service manager stops the browser along with the worker, which would spoil the page.
    signal.throwIfAborted();
    await draft?.finish(report);
    return {outcome: watcher.outcome, report};
  } catch (error) {
    signal.throwIfAborted();
    if (isFault(error, 'host')) throw error;
    await draft?.discard();
    if (postponement) return undefined;
    return {outcome: error instanceof Diversion ? error.outcome : mishap(error)};
  }
}

/** What an error on one page comes to. It costs no other page. */
export function mishap(error: unknown): Outcome {
  const cause = isFault(error) ? error.message : `A fault in dropkerb itself: ${messageOf(error)}`;
  return {kind: 'untested', cause};
}

/** Readable, the same in every run, and legal on every file system. */
export function pageFolder(url: string, redactor: Redactor): string {
  const words = redactor
    .text(new URL(url).pathname)
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['home'];
  return `pages/${words.join('-').slice(-40).replace(/^-/, '')}-${shortHash(url, 12)}`;
}
