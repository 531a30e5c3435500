import {renderedTextOf} from '../../../dom/elements.page.js';
import {violationsAmong} from '../../checks.page.js';
import type {RuleOutput} from '../../output.page.js';
import {located} from '../../script.page.js';
import {searchControls, verdictOf} from './control-search.page.js';

const hint =
  /pause|stop|\bplay|hide|freeze|frequen|interval|speed|refresh|update|animation|motion/i;

/** WCAG lets content move for this long. */
export const allowedMs = 5000;

const mayBeEssential = '[role=timer], [role=progressbar], [aria-busy=true]';

/** The elements fail, unless one of the page's controls stops them. */
export async function judgeMoving(
  elements: Element[],
  ms: number,
  isStopped: () => Promise<boolean>,
  isDoubtful: boolean,
): Promise<RuleOutput> {
  if (elements.length === 0) return {violations: []};
  const outcome = await searchControls({hint, ms, works: activate => activate().then(isStopped)});
  const violations = violationsAmong(elements, element =>
    verdictOf(
      outcome === 'none' && (isDoubtful || element.closest(mayBeEssential)) ? 'unsure' : outcome,
    ),
  );
  return located({violations});
}

/** WCAG exempts what is the page's only content. */
export function isBesideMore(element: Element): boolean {
  const text = renderedTextOf(element);
  return text !== '' && renderedTextOf(document.body) !== text;
}
