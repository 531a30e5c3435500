import {ancestorOf, parentElementOf, renderedTextOf} from '../../../../dom/elements.page.js';
import {allPresent, notePlaces, present} from '../../../../dom/redraws.page.js';
import {rulesUnder} from '../../../../dom/style-rules.page.js';
import {pause} from '../../../../dom/timing.page.js';
import {isInSight} from '../../../../dom/visibility.page.js';
import {allRoots} from '../../../../dom/walk.page.js';
import {altersText, rewrittenBy, watchChanges} from '../../../driving/changes.page.js';
import {hasScripts} from '../../../driving/scripts.page.js';
import type {RuleOutput} from '../../../output.page.js';
import {located} from '../../../reader.page.js';
import {violationsAmong} from '../../../rule.page.js';
import {searchControls, verdictOf} from './search.page.js';

const hint =
  /pause|stop|\bplay|hide|freeze|frequen|interval|speed|refresh|update|animation|motion/i;
/** WCAG lets content move for this long. */
const allowedMs = 5000;
/** Text that changes less often is not noticed. */
const slowestMs = 2100;
const lookMs = 100;
const mayBeEssential = '[role=timer], [role=progressbar], [aria-busy=true]';
const moves =
  /^(transform|translate|rotate|scale|left|right|top|bottom|margin|textIndent|opacity|visibility)/;

export async function mayUpdate(): Promise<boolean> {
  return hasScripts() && (await watchTexts(slowestMs, changed => changed.size > 0)).size > 0;
}

export async function judgeUpdates(ms: number): Promise<RuleOutput> {
  const early = await watchTexts(allowedMs);
  const late = await watchTexts(slowestMs * 2, changed => areAllIn(early, changed));
  const lately = new Set(allPresent(late));
  const updating = notePlaces([...new Set(allPresent(early))]).filter(
    element => lately.has(element) && isBesideMore(element),
  );
  const goesOn = (changed: Set<Element>): boolean => areAllIn(updating, changed);
  const isStopped = async (): Promise<boolean> =>
    !goesOn(await watchTexts(slowestMs * 1.5, goesOn));
  return judge(updating, ms, isStopped, false);
}

function areAllIn(elements: Iterable<Element>, changed: Set<Element>): boolean {
  const now = new Set(allPresent(changed));
  return [...elements].every(one => now.has(present(one) ?? one));
}

export function mayAnimate(): boolean {
  return animatedTexts().length > 0;
}

export function judgeAnimations(ms: number): Promise<RuleOutput> {
  const moving = notePlaces(animatedTexts());
  const heedsSetting = /animation/.test(rulesUnder(/reduced-motion/) ?? 'animation');
  return judge(moving, ms, async () => animatedTexts().length < moving.length, heedsSetting);
}

async function judge(
  elements: Element[],
  ms: number,
  isStopped: () => Promise<boolean>,
  isDoubtful: boolean,
): Promise<RuleOutput> {
  if (elements.length === 0) return {violations: []};
  const finding = await searchControls({hint, ms, works: activate => activate().then(isStopped)});
  const violations = violationsAmong(elements, element =>
    verdictOf(
      finding === 'none' && (isDoubtful || element.closest(mayBeEssential)) ? 'unsure' : finding,
    ),
  );
  return located({violations});
}

/** The visible elements whose own text changes within a time. */
async function watchTexts(
  ms: number,
  isEnough = (_changed: Set<Element>): boolean => false,
): Promise<Set<Element>> {
  const roots = allRoots();
  const changed = new Set<Element>();
  // Counted in the page's own timers, so that a busy machine shortens nothing.
  for (let waited = 0; waited < ms && !isEnough(changed); waited += lookMs) {
    const changes = watchChanges(roots);
    await pause(lookMs);
    for (const element of notePlaces(rewrittenBy(changes().filter(altersText))))
      if (isInSight(element)) changed.add(element);
  }
  return changed;
}

/** WCAG exempts what is the page's only content. */
function isBesideMore(element: Element): boolean {
  const text = renderedTextOf(element);
  return text !== '' && renderedTextOf(document.body) !== text;
}

/** The outermost elements with text that a long animation moves or blinks. */
function animatedTexts(): Element[] {
  const targets = allRoots()
    .flatMap(root => root.getAnimations())
    .flatMap(({effect, playState, timeline}) => {
      if (!(effect instanceof KeyframeEffect) || effect.pseudoElement || !effect.target) return [];
      const isLong = Number(effect.getComputedTiming().activeDuration) > allowedMs;
      const isMotion = effect
        .getKeyframes()
        .some(frame => Object.keys(frame).some(name => moves.test(name)));
      return playState === 'running' && timeline === document.timeline && isLong && isMotion
        ? effect.target
        : [];
    });
  const all = new Set(targets);
  return [...all].filter(
    element =>
      !ancestorOf(element, above => all.has(above)) &&
      element.checkVisibility() &&
      !element.closest('[role=status]') &&
      /\p{L}{2}/u.test(renderedTextOf(element).replace(/^loading\W*$/i, '')) &&
      isInSight(parentElementOf(element) ?? element) &&
      isBesideMore(element),
  );
}
