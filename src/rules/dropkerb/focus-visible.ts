import type {IndexedDocument} from '../../browser/indexed-page.js';
import type {Box} from '../../model/boxes.js';
import {groupBy} from '../../model/collections.js';
import type {Violation} from '../output.page.js';
import type {Rule, RuleContext, RuleResult} from '../rule.js';
import {driveIf, judgeEach, leftOut, timeBudget} from './documents.js';
import type {TabStop} from './dropkerb-api.page.js';
import {keyboardScript, press} from './keyboard.js';
import {shootViewport} from './pictures.js';

const limitSeconds = 90;
/** Stops of one kind that must agree before the rest are taken to be like them. */
const quorum = 3;
const mostLooks = 3;

type Sight = 'marked' | 'unmarked' | 'unsure' | 'focusLost';

export const focusVisible: Rule = {
  id: 'focus-visible',
  summary: 'No pixel changes when the element gets the focus.',
  severities: [2],
  wcag: ['2.4.7'],
  slow: true,
  limitSeconds,

  read: context => driveIf(context, keyboardScript, probes => probes.hasTabStops()),

  async drive(context) {
    const msLeft = timeBudget(context, limitSeconds);
    // Browsers and scripts mark the focus only for those who have used the keyboard.
    await press(context, 'Tab');
    return judgeEach(context, keyboardScript, (_probes, part) =>
      judgeDocument(context, part, msLeft),
    );
  },
};

async function judgeDocument(
  context: RuleContext,
  part: IndexedDocument,
  msLeft: () => number,
): Promise<RuleResult> {
  const found = await part.document.use(keyboardScript, context.signal).findTabStops(msLeft() / 3);
  const sights = new Map<TabStop, Sight>();
  for (const kind of groupBy(found.stops.entries(), ([, {kind}]) => kind).values()) {
    const seen: Sight[] = [];
    for (const [position, stop] of kind) {
      const isSettled =
        seen.length >= (stop.restyles && seen[0] === 'marked' ? 1 : quorum) &&
        new Set(seen).size === 1;
      if (!isSettled && msLeft() <= 0) break;
      if (!isSettled) seen.push(await lookUndisturbed(context, part, position, stop));
      sights.set(stop, seen.at(-1) ?? 'unsure');
    }
  }
  const violations = [...sights].flatMap(([{element}, sight]): Violation[] => {
    if (sight === 'unsure') return [{element, uncertainty: 'not-computable'}];
    return sight === 'unmarked' ? [{element}] : [];
  });
  const untried = found.leftOut + found.stops.length - sights.size;
  return {violations: [...violations, ...leftOut(untried, part)]};
}

/** Text that the page rewrites changes pixels too, so only the stop's styles or a quiet moment tell. */
async function lookUndisturbed(
  context: RuleContext,
  part: IndexedDocument,
  position: number,
  {restyles}: TabStop,
): Promise<Sight> {
  const probes = part.document.use(keyboardScript, context.signal);
  for (let looks = 0; looks < mostLooks; looks++) {
    const {sight, box} = await look(context, part, position);
    const isFromChange = sight === 'unsure' || (sight === 'marked' && !restyles);
    if (!isFromChange || !(await probes.wasRewritten(box))) return sight;
  }
  return 'unsure';
}

/** Compares the stop's surroundings, which is quick, and if they are the same, the whole viewport. */
async function look(
  context: RuleContext,
  {document, frame}: IndexedDocument,
  stop: number,
): Promise<{sight: Sight; box?: Box}> {
  const probes = document.use(keyboardScript, context.signal);
  const around = await probes.aimAtStop(stop);
  const box = frame ? undefined : around;
  const before = box && (await shootViewport(context, box));
  if (!(await probes.focusStop(stop))) return {sight: 'focusLost'};
  if (before && !before.equals(await shootViewport(context, box))) return {sight: 'marked', box};

  const focused = await shootViewport(context);
  const {wasFocused, mayBeMissed} = await probes.blurStop(stop);
  if (!wasFocused) return {sight: 'focusLost'};
  const after = await shootViewport(context);
  if (focused.equals(after)) return {sight: mayBeMissed ? 'unsure' : 'unmarked'};
  // Something else may be moving.
  return {sight: after.equals(await shootViewport(context)) ? 'marked' : 'unsure'};
}
