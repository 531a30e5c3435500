import {focusedElement, tabIndexOf} from '../../../dom/elements.page.js';
import {violationsAmong} from '../../checks.page.js';
import {DocumentCache} from '../../document-cache.page.js';
import {focusQuietly} from '../../driving/focus.page.js';
import {finishTransitions} from '../../driving/time.page.js';
import type {RuleOutput} from '../../output.page.js';
import {located} from '../../script.page.js';
import {isPainted} from '../shared/painted.page.js';

export function hasTabStops(): boolean {
  return tabStops().length > 0;
}

function tabStops(): Element[] {
  return new DocumentCache().bodyAndElements.filter(one => tabIndexOf(one) === 0 && isPainted(one));
}

export function judgeFocusIndicators(): RuleOutput {
  focusedElement()?.blur();
  const found = tabStops();
  finishTransitions();
  const outlinedAtRest = new Set(found.filter(element => hasOutline(getComputedStyle(element))));
  const violations = violationsAmong(found, element => {
    if (outlinedAtRest.has(element)) return 'The element has an outline before it has focus.';
    focusQuietly(element);
    // The page may have redrawn it, for this focus or an earlier one.
    return element.isConnected && faultOf(getComputedStyle(element));
  });
  return located({violations});
}

function hasOutline({outlineStyle, outlineWidth}: CSSStyleDeclaration): boolean {
  return outlineStyle !== 'none' && Number.parseFloat(outlineWidth) > 0;
}

function faultOf(style: CSSStyleDeclaration): string | undefined {
  if (!hasOutline(style)) return 'The focused element has no outline.';
  if (Number.parseFloat(style.outlineWidth) < 2) return 'The focus outline is thinner than 2 px.';
  if (style.outlineColor === 'rgba(0, 0, 0, 0)') return 'The focus outline is transparent.';
  return /^(solid|auto)$/.test(style.outlineStyle) ? undefined : 'The focus outline is not solid.';
}
