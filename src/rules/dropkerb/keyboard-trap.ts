import type {Violation} from '../output.page.js';
import type {Rule, RuleContext} from '../rule.js';
import {driveTopIf, leftOut, timeBudget, topOf} from './documents.js';
import type {FocusSpot} from './dropkerb-api.page.js';
import {keyboardScript, press} from './keyboard.js';

const limitSeconds = 90;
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

export const keyboardTrap: Rule = {
  id: 'keyboard-trap',
  summary: 'No standard key takes the focus out of here, and the page names no other that does.',
  severities: [3],
  wcag: ['2.1.2'],
  slow: true,
  limitSeconds,

  read: context => driveTopIf(context, keyboardScript, probes => probes.mayTrap()),

  async drive(context) {
    const probes = topOf(context, keyboardScript);
    const msLeft = timeBudget(context, limitSeconds);
    const violations: Violation[] = [];
    await probes.fence();
    for (;;) {
      const suspect = await probes.nextSuspect(msLeft());
      if (!suspect.found) {
        violations.push(...leftOut(suspect.leftOut, context.page.documents[0]));
        break;
      }
      const violation = await tryToLeave(context);
      if (violation) violations.push(violation);
      // Focus that cannot get out cannot try the rest of the page either.
      if (violation && !violation.reasonID) break;
      await probes.acquit();
    }
    await probes.unfence();
    return {violations};
  },
};

async function tryToLeave(context: RuleContext): Promise<Violation | undefined> {
  const {seal} = context.page.tab.session;
  const refusals = seal?.refusals;
  const forwards = await walk(context, 'Tab');
  const backwards = forwards && (await walk(context, 'Shift+Tab'));
  if (!forwards || !backwards || (await someKeyFrees(context, standardKeys))) return undefined;

  const {element, isInForm} = forwards.at(-1) as FocusSpot;
  const spots = [...forwards, ...backwards];
  // Whether a page can take the focus back from the browser's own controls depends on the browser.
  const isUnsure =
    isInForm ||
    seal?.refusals !== refusals ||
    (spots.some(({wasRecalled}) => wasRecalled) &&
      spots.some(spot => spot.element.pathID !== element.pathID));
  const doubt = isUnsure && {uncertainty: 'runtime-dependent' as const};
  if (!(await someKeyFrees(context, await topOf(context, keyboardScript).advisedKeys())))
    return {element, ...doubt};
  const what = 'Only a key that the page names takes the focus out of here.';
  return {element, what, reasonID: 'advised', ...doubt};
}

async function someKeyFrees(context: RuleContext, keys: string[]): Promise<boolean> {
  for (const key of keys) {
    if (!(await walk(context, 'Tab', key))) return true;
  }
  return !(await walk(context, 'Shift+Tab'));
}

/** Moves on, trying a key at each stop. Gives the stops of a walk that comes round, else nothing. */
async function walk(
  context: RuleContext,
  move: string,
  key?: string,
): Promise<FocusSpot[] | undefined> {
  const {focusSpot} = topOf(context, keyboardScript);
  const spots: FocusSpot[] = [];
  while (spots.length < mostSteps) {
    await press(context, move);
    const spot = await focusSpot(patienceMs.afterTab);
    if (spot.isFree) return undefined;
    const visits = spots.filter(({element}) => element.pathID === spot.element.pathID).length;
    spots.push(spot);
    if (visits > (spot.hasParts ? mostParts : 0)) return spots;
    if (!key) continue;
    await press(context, key);
    if ((await focusSpot(patienceMs.afterOthers)).isFree) return undefined;
  }
  return undefined;
}
