import {ancestorOf, parentElementOf, renderedTextOf} from '../../../dom/elements.page.js';
import {notePlaces} from '../../../dom/redraws.page.js';
import {rulesUnder} from '../../../dom/style-rules.page.js';
import {isInSight} from '../../../dom/visibility.page.js';
import {allRoots} from '../../../dom/walk.page.js';
import type {RuleOutput} from '../../output.page.js';
import {isEnglish} from '../shared/english.page.js';
import {allowedMs, isBesideMore, judgeMoving} from '../shared/moving.page.js';

const moves =
  /^(transform|translate|rotate|scale|left|right|top|bottom|margin|textIndent|opacity|visibility)/;
const longestNotice = 30;

export function mayAnimate(): boolean {
  return animatedTexts().length > 0;
}

export function judgeAnimations(ms: number): Promise<RuleOutput> {
  const moving = notePlaces(animatedTexts());
  const heedsSetting = /animation/.test(rulesUnder(/reduced-motion/) ?? 'animation');
  const isStopped = async (): Promise<boolean> => animatedTexts().length < moving.length;
  return judgeMoving(moving, ms, isStopped, heedsSetting || moving.every(maySayLoading));
}

/** We know that word only in English. */
function maySayLoading(element: Element): boolean {
  return !isEnglish(element) && renderedTextOf(element).length <= longestNotice;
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
