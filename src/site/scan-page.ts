import {isFault, messageOf} from '../model/errors.js';
import type {Redactor} from '../system/redactor.js';
import type {SharedContext} from './context.js';
import type {PageContext, Scanned} from './executor.js';
import type {StartGate} from './hosts/traffic.js';
import {PageFolders} from './page-folders.js';
import type {Outcome, Visit} from './plan/visit.js';

/**
 * Has one page of a site visited, and shelves its report if it is a page to test. Gives nothing if
 * it is to be tried again. Rejects only with a `host` fault, or with the signal's reason.
 */
export async function scanPage(
  visit: Visit,
  {pageResults, visitor, traffic: _traffic, ...context}: SharedContext & PageContext,
  gate: StartGate,
): Promise<Scanned | undefined> {
  const {run, signal} = context;
  const folder = pageFolder(visit.url, visitor.redactor);
  const draft = await pageResults?.openPage(folder);
  const ofPage: PageContext = {
    ...context,
    run: {...run, folder: run.folder && `${run.folder}/${folder}`},
    warnings: [],
    files: draft,
    onProgress: undefined,
    onCall: draft && (call => [context, draft].map(log => log.onCall?.(call))),
  };
  try {
    const scanned = await visitor.test(visit, ofPage, gate);
    // A service manager stops the browser along with the worker, which would spoil the page.
    signal.throwIfAborted();
    await (scanned?.report ? draft?.finish(scanned.report) : draft?.discard());
    return scanned;
  } catch (error) {
    signal.throwIfAborted();
    if (isFault(error, 'host')) throw error;
    await draft?.discard();
    return {outcome: mishap(error)};
  }
}

/** What an error on one page comes to. It costs no other page. */
export function mishap(error: unknown): Outcome {
  const cause = isFault(error) ? error.message : `A fault in dropkerb itself: ${messageOf(error)}`;
  return {kind: 'untested', cause};
}

/** By redactor, of which each run of a site has one. */
const foldersByRun = new WeakMap<Redactor, PageFolders>();

/** Readable, legal on every file system, and the same in every run whatever the page's tokens. */
export function pageFolder(url: string, redactor: Redactor): string {
  const folders = foldersByRun.get(redactor) ?? new PageFolders(redactor);
  foldersByRun.set(redactor, folders);
  return folders.of(url);
}
