import {driveTopIf, leftOut} from '../../documents.js';
import type {Violation} from '../../output.page.js';
import type {RuleContext, RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

type Context = RuleContext<typeof check>;

/** A walk this long that comes to no element twice is in no trap. */
const mostSteps = 100;
const mostParts = 12;
const patienceMs = {afterTab: 100, afterOthers: 400};
const standardKeys = [
  'Escape',
  'ArrowDown',
  'ArrowRight',
  'ArrowUp',
  'ArrowLeft',
  'Enter',
  'Space',
];

export default {
  disturbs: 'focus',
  read: driveTopIf(check => check.mayTrap()),

  async drive(context) {
    const {check} = context;
    const violations: Violation[] = [];
    await check.addSentinels();
    for (;;) {
      const suspect = await check.nextSuspect(context.msLeft());
      if (!suspect.found) {
        violations.push(...leftOut(suspect.leftOut, context.page.documents[0]));
        break;
      }
      const violation = await tryToLeave(context);
      if (violation) violations.push(violation);
      // Focus that cannot get out cannot try the rest of the page either.
      if (violation && !violation.reasonID) break;
      await check.markVisitedFree();
    }
    await check.removeSentinels();
    return {violations};
  },
} satisfies RuleSteps<typeof check>;

async function tryToLeave(context: Context): Promise<Violation | undefined> {
  const {seal} = context.page.tab.session;
  const refusals = seal?.refusals;
  const forwards = await walk(context, 'Tab');
  const backwards = forwards && (await walk(context, 'Shift+Tab'));
  if (!forwards || !backwards || (await someKeyFrees(context, standardKeys))) return undefined;

  const {element, isInForm} = forwards.at(-1) as check.FocusSpot;
  const spots = [...forwards, ...backwards];
  // Whether a page can take the focus back from the browser's own controls depends on the browser.
  const isUnsure =
    isInForm ||
    seal?.refusals !== refusals ||
    (spots.some(({wasRecalled}) => wasRecalled) &&
      spots.some(spot => spot.element.pathID !== element.pathID));
  const doubt = isUnsure && {uncertainty: 'runtime-dependent' as const};
  if (await someKeyFrees(context, await context.check.advisedKeys())) {
    const what = 'Only a key that the page names takes the focus out of here.';
    return {element, what, reasonID: 'advised', ...doubt};
  }
  if (await context.check.mayAdviseOtherKey()) {
    const what = 'Only a special key takes the focus out of here. Does the page say which?';
    return {element, what, uncertainty: 'judgement-required'};
  }
  return {element, ...doubt};
}

async function someKeyFrees(context: Context, keys: string[]): Promise<boolean> {
  for (const key of keys) {
    if (!(await walk(context, 'Tab', key))) return true;
  }
  return !(await walk(context, 'Shift+Tab'));
}

/** Moves on, trying a key at each stop. Gives the stops of a walk that comes round, else nothing. */
async function walk(
  context: Context,
  move: string,
  key?: string,
): Promise<check.FocusSpot[] | undefined> {
  const {focusSpot} = context.check;
  const spots: check.FocusSpot[] = [];
  while (spots.length < mostSteps) {
    await context.input.press(move);
    const spot = await focusSpot(patienceMs.afterTab);
    if (spot.isFree) return undefined;
    const visits = spots.filter(({element}) => element.pathID === spot.element.pathID).length;
    spots.push(spot);
    if (visits > (spot.hasParts ? mostParts : 0)) return spots;
    if (!key) continue;
    await context.input.press(key);
    if ((await focusSpot(patienceMs.afterOthers)).isFree) return undefined;
  }
  return undefined;
}
