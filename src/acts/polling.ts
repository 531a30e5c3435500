import {isFault, messageOf} from '../model/errors.js';
import {sleep, stopwatch, withDeadline} from '../system/deadline.js';
import {type Actor, drive} from './actor.js';

const pollMs = 100;
const passing = /Timeout \d+ms|context was destroyed|navigat|detached/i;

/** Asks until there is an answer or the time is up. A page that is between documents is asked again. */
export async function poll<T>(
  {signal}: Actor,
  ms: number,
  ask: () => Promise<T | undefined>,
): Promise<T | undefined> {
  const elapsed = stopwatch();
  for (;;) {
    const answer = await ask().catch(error => {
      if (isFault(error) || !passing.test(messageOf(error))) throw error;
      return undefined;
    });
    if (answer !== undefined || elapsed() >= ms) return answer;
    await sleep(pollMs, signal);
  }
}

export function awaitLoadState(
  actor: Actor,
  state: 'domcontentloaded' | 'load',
  timeout: number,
): Promise<void> {
  return drive(actor, state, page => page.waitForLoadState(state, {timeout}));
}

/**
 * Waits for half a second without requests, and says whether that came in time. Playwright's own
 * `networkidle` is reached once for a document, so it misses what a click sets off.
 */
export async function awaitIdle(actor: Actor, ms: number): Promise<boolean> {
  const {network} = actor.session;
  network.touch();
  try {
    await withDeadline(
      {ms, message: 'The network did not go idle.', signal: actor.signal},
      signal => network.idle(signal),
    );
    return true;
  } catch {
    actor.signal.throwIfAborted();
    return false;
  }
}
