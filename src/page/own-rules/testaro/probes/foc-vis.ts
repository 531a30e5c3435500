import type {RuleOutput} from '../../../../model/page/rules-api.js';
import {finishTransitions} from '../../driving/time.js';
import {isVisible} from '../../elements.js';
import {located} from '../../reader.js';
import {Reading} from '../../reading.js';
import {violationsAmong} from '../../rule.js';

let found: HTMLElement[] = [];

export function findVisibleLinks(): number {
  found = new Reading().select('a').filter(isVisible);
  return found.length;
}

export function judgeFocusedLinks(): RuleOutput {
  findVisibleLinks();
  const violations = violationsAmong(found, link => {
    link.focus();
    if (!isOffScreen(link)) return false;
    // A skip link may be sliding in.
    finishTransitions();
    return isOffScreen(link);
  });
  return located({violations});
}

function isOffScreen(link: Element): boolean {
  const {x, y} = link.getBoundingClientRect();
  // Scrolling is by whole pixels, and may leave a fraction of the box outside.
  return Math.min(x, y) <= -1;
}
