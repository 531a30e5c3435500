import {ask} from '../browser/finder/locators.js';
import {isFault} from '../model/errors.js';
import type {ActOf} from '../model/job/acts.js';
import type {ActResult} from '../model/report/results.js';
import {comparable} from '../model/text.js';
import {type Actor, drive, type MoveAct, trigger} from './actor.js';
import {explain} from './explain.js';
import {describeAbsence, type FoundElement, findElement} from './find-element.js';
import {byTextFirst, byValueFirst, exactly, findOption, type OptionMatch} from './options.js';
import {fillPlaceholder} from './placeholders.js';
import {awaitIdle, awaitLoadState} from './polling.js';
import {hideAsShown, hideTyped} from './typed-secrets.js';

type Move<Type extends MoveAct['type']> = (
  found: FoundElement,
  act: ActOf<Type>,
  actor: Actor,
) => Promise<ActResult>;

/** Longer than Testaro's 2 to 5 seconds, since other pages may be keeping the cores busy. */
const actionMs = 6000;
const loadMs = 15_000;
const idleMs = 10_000;

const moves: {[Type in MoveAct['type']]: Move<Type>} = {
  async button(found, _act, actor) {
    await click(found, actor);
    return {move: 'clicked'};
  },

  async hover({element}, _act, actor) {
    await drive(actor, 'hover', () => element.hover({timeout: actionMs}));
    return {move: 'hovered'};
  },

  async focus({element}, _act, actor) {
    await drive(actor, 'focus', () => element.focus({timeout: actionMs}));
    return {move: 'focused'};
  },

  checkbox: check,
  radio: check,
  select: (found, act, actor) => choose(found, act.what, actor, byTextFirst),
  text: type,

  async search(found, act, actor) {
    const typed = await type(found, act, actor);
    if (typed.success === false) return typed;
    await drive(actor, 'press', page => page.keyboard.press('Enter'));
    actor.tally.presses++;
    const idleTimely = await awaitIdle(actor, idleMs);
    return {...typed, move: 'Enter keypress', idleTimely, newURL: actor.session.tab.url};
  },

  async link(found, _act, actor) {
    const {href, target} = found.details.attributes;
    const link = {href: href || 'NONE', target: target || 'DEFAULT'};
    await click(found, actor);
    if (target && target !== '_self') {
      const idleTimely = await awaitIdle(actor, idleMs);
      return {...link, move: 'click', click: true, idleTimely, newURL: actor.session.tab.url};
    }
    await awaitLoadState(actor, 'domcontentloaded', loadMs);
    return {...link, move: 'clicked', newURL: actor.session.tab.url};
  },
};

/** Finds an act's element and does with it what the act's type says. */
export async function move(act: MoveAct, actor: Actor): Promise<ActResult> {
  const found = await findElement(act, actor);
  if (!found) return describeAbsence(act, actor);
  const matched = {
    found: true,
    textSpec: act.selector ? '' : comparable(act.which ?? ''),
    textContent: act.which && !act.selector ? comparable(found.details.text) : '',
  };
  try {
    const perform = moves[act.type] as Move<MoveAct['type']>;
    return {...matched, success: true, ...(await perform(found, act, actor))};
  } catch (error) {
    if (isFault(error)) throw error;
    const name = found.details.tagName.toLowerCase();
    return {
      ...matched,
      success: false,
      error: act.type === 'link' || act.type === 'button' ? 'unclickable' : 'unusable',
      message: `The ${name} element was found, but the ${act.type} act failed: ${explain(error)}`,
    };
  }
}

/** A click that starts a slow navigation has not failed, so the two are timed apart. */
async function click({element}: FoundElement, actor: Actor): Promise<void> {
  await trigger(actor, 'click', async () => {
    await element.click({trial: true, timeout: actionMs});
    await element.click({timeout: actionMs + loadMs});
  });
}

async function check(
  {element, details}: FoundElement,
  _act: MoveAct,
  actor: Actor,
): Promise<ActResult> {
  if (details.disabled)
    return {success: false, error: 'disabled', message: 'The input is disabled.'};
  if (details.checked) return {move: 'checked'};
  await drive(actor, 'check', async () => {
    // A styled checkbox is often hidden or covered, and then only a scripted click reaches it.
    const reachable = await element.click({trial: true, timeout: 2000}).then(
      () => true,
      () => false,
    );
    if (reachable) await element.click({timeout: actionMs + loadMs});
    else await element.dispatchEvent('click', undefined, {timeout: actionMs});
  });
  // Ticking an item may redraw or remove it, so only the same input still unticked is a failure.
  const after = await drive(actor, 'find', () => ask(element, 500, 'details')).catch(
    () => undefined,
  );
  return after?.serial === details.serial &&
    after.documentId === details.documentId &&
    !after.checked
    ? {success: false, error: 'unchecked', message: 'Clicking the input did not check it.'}
    : {move: 'checked'};
}

async function choose(
  {element, details}: FoundElement,
  what: string,
  actor: Actor,
  ways: OptionMatch[],
): Promise<ActResult> {
  const {options} = details;
  const index = findOption(options, what, ways);
  if (index < 0) {
    const there = options.slice(0, 20).map(({text}) => `"${text}"`);
    const message = `No option has the text or value "${what}". The list has: ${there.join(', ')}.`;
    return {success: false, error: 'absentOption', message};
  }
  await drive(actor, 'select', () => element.selectOption({index}, {timeout: actionMs}));
  const text = options[index]?.text ?? '';
  return {move: 'selected', option: what && text.includes(what) ? text : what};
}

async function type(
  found: FoundElement,
  act: ActOf<'text' | 'search'>,
  actor: Actor,
): Promise<ActResult> {
  const {element, details} = found;
  // Recordings do not tell a list from a field. Their acts have `clear`, and hold an option's value.
  if (details.tagName === 'SELECT')
    return choose(found, act.what, actor, act.clear ? exactly : byValueFirst);
  const filling = fillPlaceholder(act.what, details.origin, actor.session.browsing.settings);
  if ('error' in filling) return {success: false, ...filling};

  const secretName = await hideTyped(found, act, actor);
  await drive(actor, 'type', async page => {
    // Keys go wherever the focus is, so a field that cannot take them must fail first.
    await element.waitFor({state: 'visible', timeout: actionMs});
    if (!(await element.isEditable({timeout: actionMs})))
      throw new Error('it is disabled or read-only');
    if (act.clear && !takesKeys(details.attributes.type))
      return element.fill(filling.text, {timeout: actionMs});
    if (act.clear) await element.clear({timeout: actionMs});
    await element.focus({timeout: actionMs});
    if (!act.clear && details.hasValue)
      await page.keyboard.press(details.tagName === 'INPUT' ? 'End' : 'ControlOrMeta+End');
    await page.keyboard.type(filling.text);
  });
  if (secretName) await hideAsShown(found, secretName, actor);
  // The placeholder's length is counted, since the secret's would give some of it away.
  actor.tally.presses += act.what.length;
  const {
    type = '',
    'aria-label': label = '',
    'aria-labelledby': labelRefs = '',
  } = details.attributes;
  return {move: 'entered', attributes: {type, label, labelRefs}};
}

/** These inputs have a value whose form is not what a person types. */
function takesKeys(inputType: string | undefined): boolean {
  return !/^(color|date|datetime-local|month|range|time|week)$/i.test(inputType ?? '');
}
