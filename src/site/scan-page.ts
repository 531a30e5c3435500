import {isFault, messageOf} from '../model/errors.js';
import type {SharedContext} from './context.js';
import type {PageContext, VisitResult} from './executor.js';
import type {StartGate} from './hosts/throttle.js';
import type {Visit, VisitOutcome} from './plan/visit.js';

/**
 * Has one page of a site visited, and stores its report if it is a page to test. Gives nothing if
 * it is to be tried again. Rejects only with a `host` fault, or with the signal's reason.
 */
export async function scanPage(
  visit: Visit,
  {pageResults, visitor, folders, throttle: _traffic, ...context}: SharedContext & PageContext,
  gate: StartGate,
): Promise<VisitResult | undefined> {
  const {run, signal} = context;
  const folder = folders.of(visit.url);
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
    return {outcome: untestedOutcome(error)};
  }
}

/** What an error on one page comes to. It costs no other page. */
export function untestedOutcome(error: unknown): VisitOutcome {
  const cause = isFault(error) ? error.message : `A fault in dropkerb itself: ${messageOf(error)}`;
  return {kind: 'untested', cause};
}
