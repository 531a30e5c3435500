import {violationsAmong} from '../../checks.page.js';
import {DocumentCache} from '../../document-cache.page.js';
import {finishTransitions} from '../../driving/time.page.js';
import type {RuleOutput} from '../../output.page.js';
import {located} from '../../script.page.js';
import {isPainted} from '../shared/painted.page.js';

let found: HTMLElement[] = [];

export function findVisibleLinks(): number {
  found = new DocumentCache().select('a').filter(isPainted);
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
