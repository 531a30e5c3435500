import {mayAwaitRefresh} from '../../model/job/flow-traits.js';
import type {Tab} from '../session/session.js';
import {installEarly} from '../worlds/early-script.js';
import {VisitFault} from './arrival.js';

/** Opens the page, and calls back as soon as its document is there. */
type Opening<T> = (afterCommit: () => void) => Promise<T>;

/**
 * A `meta` refresh without delay is a redirect, and is followed if its target can be reached. One
 * with a delay is a fault of its page, so that page stays, unless the job has a flow to wait for it.
 */
export async function mindingRefresh<T>(tab: Tab, open: Opening<T>): Promise<T> {
  const awaitsRefresh = mayAwaitRefresh(tab.session.browsing.job);
  let wasCommitted = false;
  try {
    return await open(() => {
      wasCommitted = true;
      if (!awaitsRefresh) hold(tab, 1);
    });
  } catch (error) {
    const ledNowhere = error instanceof VisitFault && error.reason === 'networkError';
    if (awaitsRefresh || !wasCommitted || !ledNowhere) throw error;
    // This refresh comes too soon for a script that is sent once the page is there.
    const guard = await installEarly(tab, {name: 'refresh-guard'});
    const arrival = await open(() => hold(tab, 0));
    await guard.remove();
    if (!(await tab.document.core().facts()).forwardsTo) throw error;
    return arrival;
  }
}

/** Not waited for: a page that has moved on, or does not answer, is noticed by the visit itself. */
function hold(tab: Tab, leastSeconds: number): void {
  tab.document
    .core()
    .holdRefresh(leastSeconds)
    .catch(() => {});
}
