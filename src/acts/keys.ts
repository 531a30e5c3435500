import {ask, findFocused, type PageOrFrame, rootOf} from '../browser/finder/locators.js';
import type {FocusedElement} from '../browser/finder/questions.page.js';
import type {ActOf} from '../model/job/acts.js';
import {comparable} from '../model/text.js';
import {type ActHandler, type Actor, drive, trigger} from './actor.js';
import {awaitLoadState} from './polling.js';

interface FocusStop {
  tagName: string;
  text: string;
  textLength: number;
  matchedText?: string;
}

interface FocusSearch {
  items: FocusStop[];
  presses: number;
}

const mostParts = 10;
const answerMs = 5000;
const loadMs = 15_000;

export const press: ActHandler<'press'> = async ({which, again = 0}, actor) => {
  for (let count = 0; count <= again; count++) await pressKey(which, actor);
  actor.tally.presses += 1 + again;
  return {success: true, message: `pressed ${which} ${again ? `${1 + again} times` : 'once'}`};
};

/** Moves the focus by a key until it reaches the wanted element, as a keyboard user would. */
export const presses: ActHandler<'presses'> = async (act, actor) => {
  const search: FocusSearch = {items: [], presses: 0};
  const status = await moveFocus(act, actor, search);
  const {items} = search;
  const totals = {
    presses: search.presses + (status === 'done' ? await operate(act, actor) : 0),
    amountRead: items.reduce((sum, {textLength}) => sum + textLength, 0),
  };
  actor.tally.presses += totals.presses;
  actor.tally.amountRead += totals.amountRead;
  const matchedText = status === 'done' ? items.at(-1)?.matchedText : undefined;
  return {
    success: true,
    status,
    totals,
    ...(matchedText && {matchedText}),
    ...(act.withItems && {items}),
  };
};

/** Resolves to the status with which the search ended. */
async function moveFocus(
  act: ActOf<'presses'>,
  actor: Actor,
  search: FocusSearch,
): Promise<string> {
  const meetings = new Map<string, number>();
  for (;;) {
    await pressKey('Escape', actor);
    await pressKey(act.navKey, actor);
    search.presses++;
    const current = await drive(actor, 'focused', page => focusedIn(page));
    if (current === null) return 'noActiveElement';
    if (current === 'body') return 'ERROR: globallyExhausted';
    const identity = `${current.documentId} ${current.serial}`;
    const met = meetings.get(identity) ?? 0;
    meetings.set(identity, met + 1);
    if (met >= (current.hasParts ? mostParts : 1)) return 'ERROR: locallyExhausted';
    if (met > 0) continue;

    const {tagName, text} = current;
    const matchedText = act.which?.find(wanted => comparable(text).includes(comparable(wanted)));
    search.items.push({tagName, text, textLength: text.length, ...(matchedText && {matchedText})});
    const hasText = !act.which?.length || matchedText !== undefined;
    if (hasText && (!act.what || act.what.toUpperCase() === tagName)) return 'done';
  }
}

async function focusedIn(scope: PageOrFrame): Promise<FocusedElement | 'body' | null> {
  const current = await ask(rootOf(scope), answerMs, 'focused');
  if (current === null || current === 'body' || !/^I?FRAME$/.test(current.tagName)) return current;
  const inner = await focusedIn(findFocused(scope).contentFrame());
  return inner === null || inner === 'body' ? current : inner;
}

async function operate({text = '', action}: ActOf<'presses'>, actor: Actor): Promise<number> {
  if (text) await drive(actor, 'type', page => page.keyboard.type(text));
  if (action) {
    await pressKey(action, actor);
    await awaitLoadState(actor, 'load', loadMs);
  }
  return text.length + (action ? 1 : 0);
}

function pressKey(key: string, actor: Actor): Promise<void> {
  return trigger(actor, 'press', page => page.keyboard.press(key));
}
