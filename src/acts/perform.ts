import type {Session} from '../browser/session/session.js';
import {isFault} from '../model/errors.js';
import {limits} from '../model/limits.js';
import type {ActResult} from '../model/report/results.js';
import {withDeadline} from '../system/deadline.js';
import type {ActHandler, Actor, PageAct} from './actor.js';
import {explain} from './explain.js';
import {press, presses} from './keys.js';
import {move} from './moves.js';
import {page, state, wait} from './waits.js';

/** Live flows and replays share this table. An act type without an executor does not compile. */
const executors: {[Type in PageAct['type']]: ActHandler<Type>} = {
  button: move,
  checkbox: move,
  radio: move,
  select: move,
  text: move,
  search: move,
  link: move,
  focus: move,
  hover: move,
  press,
  presses,
  wait,
  state,
  page,
  async reveal(_act, {session, signal}) {
    await session.tab.document.core(signal).reveal();
    return {success: true};
  },
};

/** Performs an act on a session's tab. It rejects only if the job must stop. */
export async function performAct(
  act: PageAct,
  session: Session,
  tally: Actor['tally'] = {presses: 0, amountRead: 0},
): Promise<ActResult> {
  const {browsing} = session;
  const message = `The act took longer than ${limits.actMs / 1000} seconds.`;
  try {
    if (act.type !== 'page') await session.returnToOpener();
    const result = await withDeadline(
      {ms: limits.actMs, message, signal: browsing.signal},
      signal => (executors[act.type] as ActHandler<PageAct['type']>)(act, {session, signal, tally}),
    );
    const excused = result.found === false && 'optional' in act && act.optional;
    return excused ? {found: false, success: true, skipped: true} : result;
  } catch (error) {
    browsing.signal.throwIfAborted();
    return {success: false, error: isFault(error) ? error.message : explain(error)};
  } finally {
    session.network.touch();
  }
}

/** The fullest account that a failed act's result gives. */
export function failureOf(result: ActResult): string | undefined {
  return result.success === false ? (result.message ?? result.error ?? 'It failed.') : undefined;
}
