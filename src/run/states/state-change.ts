// Compares a state with how far the flow has come since.
import {indexPage} from '../../browser/indexed-page.js';
import {isSameUrl} from '../../browser/visit/arrival.js';
import {readMarkup} from '../../checkpoints/digest.js';
import {interactionsOf} from '../../checkpoints/route.js';
import type {ActCounts, LiveFlow} from '../flow/live-flow.js';
import type {PageState} from './page-state.js';

/** Whether the page on which a state was read still shows it, as far as our own acts go. */
export function isShowing({isLive, counts, page, replayed}: PageState, now: ActCounts): boolean {
  if (page.tab.isLost) return false;
  if (!isLive) return replayed?.page === page;
  return counts.navigations === now.navigations && counts.interactions === now.interactions;
}

/** What has taken the live page away from a state. */
export async function changeSince(
  state: PageState | undefined,
  {counts: now, arrival, session}: LiveFlow,
): Promise<'navigation' | 'interaction' | 'wait' | undefined> {
  if (!state) return 'navigation';
  const then = state.counts;
  const reloaded =
    then.interactions === now.interactions &&
    interactionsOf(state.route).length === 0 &&
    isSameUrl(arrival.url, state.url) &&
    session.choice.id === state.route.browserID;
  if (then.navigations !== now.navigations && !reloaded) return 'navigation';
  if (then.interactions !== now.interactions || !state.isLive) return 'interaction';
  if (then.waits === now.waits) return undefined;
  // A wait changes nothing itself, but it is there because the page does.
  const markup = await indexPage(session.tab, 'inspect')
    .then(readMarkup)
    .catch(() => '');
  return markup === state.markup ? undefined : 'wait';
}
