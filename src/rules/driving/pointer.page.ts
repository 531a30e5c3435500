import {ancestorOf, rootOf} from '../../dom/elements.page.js';
import type {Point} from '../../model/boxes.js';
import {finishTransitions} from './time.page.js';

/** A point at which the pointer meets the element, which is scrolled into view if need be. */
export function aimAt(element: Element): Point | undefined {
  finishTransitions(element);
  const inPlace = exposedPoint(element);
  if (inPlace) return inPlace;
  element.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
  return exposedPoint(element);
}

function exposedPoint(element: Element): Point | undefined {
  for (const {left, right, top, bottom} of element.getClientRects()) {
    const x = Math.floor((Math.max(left, 0) + Math.min(right, innerWidth)) / 2);
    const y = Math.floor((Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2);
    const hit = element.isConnected && rootOf(element).elementFromPoint(x, y);
    if (hit && (hit === element || ancestorOf(hit, above => above === element))) return [x, y];
  }
  return undefined;
}
