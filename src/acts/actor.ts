import type {Page} from 'playwright';
import type {Session} from '../browser/session/session.js';
import type {Act, ActOf} from '../model/job/acts.js';
import type {ActResult} from '../model/report/results.js';

/** Acts that change the page. Replays repeat them. */
const interactionTypes = [
  'button',
  'checkbox',
  'radio',
  'select',
  'text',
  'search',
  'link',
  'focus',
  'hover',
  'press',
  'presses',
  'reveal',
  'page',
] as const;

/** Replays repeat these too, so that they cannot outrun the page. */
const waitTypes = ['wait', 'state'] as const;

export type PageAct = ActOf<(typeof interactionTypes | typeof waitTypes)[number]>;
export type MoveAct = ActOf<
  'button' | 'checkbox' | 'radio' | 'select' | 'text' | 'search' | 'link' | 'focus' | 'hover'
>;

/** Who performs an act: the live flow, or a replay of it. */
export interface Actor {
  session: Session;
  /** Fires at the act's time limit, or when the job stops. */
  signal: AbortSignal;
  /** Keys pressed and characters read. A replay's tally is thrown away. */
  tally: {presses: number; amountRead: number};
}

export type ActHandler<Type extends PageAct['type']> = (
  act: ActOf<Type>,
  actor: Actor,
) => Promise<ActResult>;

/** Performs one browser operation of an act, on the tab that is in use. */
export function drive<T>(
  {session, signal}: Actor,
  name: string,
  work: (page: Page) => Promise<T>,
): Promise<T> {
  return session.tab.call(name, work, signal);
}

/** Performs a click or a key press, for which it is no failure that its pop-up closes on it. */
export async function trigger(
  actor: Actor,
  name: string,
  work: (page: Page) => Promise<void>,
): Promise<void> {
  try {
    await drive(actor, name, work);
  } catch (error) {
    if (!(await actor.session.returnToOpener())) throw error;
  }
}

export function isInteraction(act: Act): boolean {
  return (interactionTypes as readonly string[]).includes(act.type);
}

export function isPageAct(act: Act): act is PageAct {
  return isInteraction(act) || (waitTypes as readonly string[]).includes(act.type);
}
