import {hasText} from '../../../dom/elements.page.js';
import {notePlaces, present} from '../../../dom/redraws.page.js';
import {rulesUnder} from '../../../dom/style-rules.page.js';
import {isShown} from '../../../dom/visibility.page.js';
import {allElements} from '../../../dom/walk.page.js';
import {violationsAmong} from '../../checks.page.js';
import {finishTransitions} from '../../driving/time.page.js';
import type {RuleOutput} from '../../output.page.js';
import {located} from '../../script.page.js';

const toleranceDegrees = 1;
const axes: Record<string, string> = {x: '1, 0, 0', y: '0, 1, 0', z: '0, 0, 1'};

let noted = new Map<Element, number>();

export function mayTurn(): boolean {
  return /rotate|matrix|transform|--/.test(rulesUnder(/orientation/) ?? 'rotate');
}

export function noteAngles(): void {
  noted = angles();
  notePlaces(noted.keys());
}

/** Finds what has made a quarter turn since the angles were noted. */
export function judgeAngles(): RuleOutput {
  const now = angles();
  const violations = violationsAmong([...noted.keys()], before => {
    const element = present(before) ?? before;
    const turn = Math.abs((now.get(element) ?? Number.NaN) - (noted.get(before) ?? 0)) % 180;
    if (!(Math.abs(turn - 90) <= toleranceDegrees)) return false;
    // An arrow may rightly point another way in another layout.
    return holdsContent(element) || {uncertainty: 'judgement-required'};
  });
  return located({violations});
}

function holdsContent(element: Element): boolean {
  const {width, height} = element.getBoundingClientRect();
  return hasText(element) || Math.max(width, height) > Math.min(innerWidth, innerHeight) / 2;
}

/** Of the shown elements, but for those that an animation is turning. */
function angles(): Map<Element, number> {
  finishTransitions();
  const spinning = new Set(
    document
      .getAnimations()
      .filter(({playState}) => playState === 'running')
      .map(({effect}) => (effect as KeyframeEffect).target),
  );
  const still = allElements().filter(element => !spinning.has(element) && isShown(element));
  return new Map(still.map(element => [element, angleOf(getComputedStyle(element))]));
}

/** In degrees, about the axis that points at the reader. */
function angleOf({rotate, transform}: CSSStyleDeclaration): number {
  if (rotate === 'none' && transform === 'none') return 0;
  const parts = rotate.split(' ');
  const angle = rotate === 'none' ? '0deg' : parts.pop();
  const axis = parts.length === 3 ? parts.join() : (axes[parts[0] ?? ''] ?? axes.z);
  const {a, b} = new DOMMatrix(`rotate3d(${axis}, ${angle})`).multiply(new DOMMatrix(transform));
  return (Math.atan2(b, a) * 180) / Math.PI;
}
