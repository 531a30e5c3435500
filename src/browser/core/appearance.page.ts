import {flatParentOf} from '../../dom/flat-tree.page.js';
import {isDisplayed} from '../../dom/visibility.page.js';

/** Slower motion is decoration. */
const longestCycleMs = 3000;

/** An element's classes and id, and its tag if that is a custom one, in lower case. */
export function namesOf(element: Element): string {
  const {id, localName} = element;
  const tag = localName.includes('-') ? localName : '';
  return `${element.getAttribute('class') ?? ''} ${id} ${tag}`.toLowerCase();
}

export function firstDisplayed(selector: string, root: ParentNode = document): Element | undefined {
  return [...root.querySelectorAll(selector)].find(element => isDisplayed(element));
}

/** How much of the viewport an element covers, from 0 to 1. */
export function viewportShareOf(element: Element): number {
  const {left, right, top, bottom} = element.getBoundingClientRect();
  const width = Math.max(Math.min(right, innerWidth) - Math.max(left, 0), 0);
  const height = Math.max(Math.min(bottom, innerHeight) - Math.max(top, 0), 0);
  return (width * height) / (innerWidth * innerHeight);
}

export function hasPaint(element: Element): boolean {
  const {backgroundColor, backgroundImage, borderTopWidth} = getComputedStyle(element);
  return (
    backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || borderTopWidth !== '0px'
  );
}

export function isGrey(element: Element): boolean {
  const {backgroundColor, backgroundImage} = getComputedStyle(element);
  const colours = [...`${backgroundColor} ${backgroundImage}`.matchAll(/(\w+)\(([\d.,\s/e-]+)\)/g)]
    .map(([, space = '', list = '']) => ({space, parts: list.split(/[\s,/]+/).map(Number)}))
    .filter(({parts}) => parts[3] !== 0);
  const isNeutral = ({space, parts: [a = 0, b = 0, c = 0]}: (typeof colours)[number]): boolean => {
    if (space.startsWith('rgb')) return Math.max(a, b, c) - Math.min(a, b, c) <= 36;
    return space === 'oklch' ? b < 0.05 : space === 'oklab' && Math.hypot(b, c) < 0.05;
  };
  return !backgroundImage.includes('url(') && colours.length > 0 && colours.every(isNeutral);
}

/** Not so what is transparent, or clipped to nothing for screen readers alone. */
export function isNoticeable(element: Element): boolean {
  const {width, height, right, bottom} = element.getBoundingClientRect();
  // A placeholder may itself shrink to nothing, or fade in and out.
  const isAnimated = element.getAnimations().length > 0;
  const needsSize = !isAnimated && !element.matches('[aria-busy=true]');
  if (needsSize && (width < 2 || height < 2 || right + scrollX < 0 || bottom + scrollY < 0))
    return false;
  const judged = (isAnimated && flatParentOf(element)) || element;
  return isDisplayed(judged, {opacityProperty: true, visibilityProperty: false});
}

/** The keyframes of each element's quick, endless animations, with its pseudo-elements', as text. */
export function motionsIn(root: Document | ShadowRoot): Map<Element, string> {
  const motions = new Map<Element, string>();
  for (const {effect, playState} of root.getAnimations()) {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || !effect.target) continue;
    const {iterations, duration} = effect.getComputedTiming();
    if (iterations !== Number.POSITIVE_INFINITY || !(Number(duration) <= longestCycleMs)) continue;
    const {target} = effect;
    const whole = (target instanceof SVGElement && target.ownerSVGElement) || target;
    motions.set(whole, (motions.get(whole) ?? '') + JSON.stringify(effect.getKeyframes()));
  }
  return motions;
}
