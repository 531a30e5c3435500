import type {IndexedDocument} from '../../../browser/indexed-page.js';
import type {Box} from '../../../model/boxes.js';
import {groupBy} from '../../../model/collections.js';
import {driveIf, judgeEach, leftOut} from '../../documents.js';
import type {Violation} from '../../output.page.js';
import type {RuleContext, RuleResult, RuleSteps} from '../../steps.js';
import {shootViewport} from '../shared/pictures.js';
import type * as check from './check.page.js';

type Context = RuleContext<typeof check>;

/** Stops of one kind that must agree before the rest are taken to be like them. */
const quorum = 3;
const mostLooks = 3;
const unsureMessage =
  'Pictures could not tell whether the element is marked when it has the focus.';

type Sight = 'marked' | 'unmarked' | 'unsure' | 'focusLost';

export default {
  disturbs: 'focus',
  read: driveIf(check => check.hasTabStops()),

  async drive(context) {
    // Browsers and scripts mark the focus only for those who have used the keyboard.
    await context.input.press('Tab');
    return judgeEach(context, (_check, part) => judgeDocument(context, part));
  },
} satisfies RuleSteps<typeof check>;

async function judgeDocument(context: Context, part: IndexedDocument): Promise<RuleResult> {
  const found = await context.checkIn(part).findTabStops(context.msLeft() / 3);
  const sights = new Map<check.TabStop, Sight>();
  for (const kind of groupBy(found.stops.entries(), ([, {kind}]) => kind).values()) {
    const seen: Sight[] = [];
    for (const [position, stop] of kind) {
      const isSettled =
        seen.length >= (stop.restyles && seen[0] === 'marked' ? 1 : quorum) &&
        new Set(seen).size === 1;
      if (!isSettled && context.msLeft() <= 0) break;
      if (!isSettled) seen.push(await lookUndisturbed(context, part, position, stop));
      sights.set(stop, seen.at(-1) ?? 'unsure');
    }
  }
  await context.checkIn(part).release();
  const violations = [...sights].flatMap(([{element}, sight]): Violation[] => {
    if (sight === 'unsure') return [{element, what: unsureMessage, uncertainty: 'not-computable'}];
    return sight === 'unmarked' ? [{element}] : [];
  });
  const untried = found.leftOut + found.stops.length - sights.size;
  return {violations: [...violations, ...leftOut(untried, part)]};
}

/** Text that the page rewrites changes pixels too, so only the stop's styles or a quiet moment tell. */
async function lookUndisturbed(
  context: Context,
  part: IndexedDocument,
  position: number,
  {restyles}: check.TabStop,
): Promise<Sight> {
  const check = context.checkIn(part);
  for (let looks = 0; looks < mostLooks; looks++) {
    const {sight, box} = await look(context, part, position);
    const isFromChange = sight === 'unsure' || (sight === 'marked' && !restyles);
    if (!isFromChange || !(await check.wasRewritten(box))) return sight;
  }
  return 'unsure';
}

/** Compares the stop's surroundings, which is quick, and if they are the same, the whole viewport. */
async function look(
  context: Context,
  part: IndexedDocument,
  stop: number,
): Promise<{sight: Sight; box?: Box}> {
  const check = context.checkIn(part);
  const around = await check.aimAtStop(stop);
  const box = part.frame ? undefined : around;
  const before = box && (await shootViewport(context, box));
  if (!(await check.focusStop(stop))) return {sight: 'focusLost'};
  if (before && !before.equals(await shootViewport(context, box))) return {sight: 'marked', box};

  const focused = await shootViewport(context);
  const {wasFocused, mayBeMissed} = await check.blurStop(stop);
  if (!wasFocused) return {sight: 'focusLost'};
  const after = await shootViewport(context);
  if (focused.equals(after)) return {sight: mayBeMissed ? 'unsure' : 'unmarked'};
  // Something else may be moving.
  return {sight: after.equals(await shootViewport(context)) ? 'marked' : 'unsure'};
}
