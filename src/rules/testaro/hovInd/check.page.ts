import {focusedElement} from '../../../dom/elements.page.js';
import {allPresent, notePlaces, present} from '../../../dom/redraws.page.js';
import {isShown} from '../../../dom/visibility.page.js';
import type {Point} from '../../../model/boxes.js';
import {spreadSample} from '../../../model/collections.js';
import {DocumentCache} from '../../document-cache.page.js';
import {focusQuietly} from '../../driving/focus.page.js';
import {aimAt} from '../../driving/pointer.page.js';
import {finishTransitions, frames} from '../../driving/time.page.js';
import type {Violation} from '../../output.page.js';
import {located} from '../../script.page.js';

interface Target {
  element: Element;
  atRest: string;
  focused: string;
}

const mostInspected = 60;
const mostFrames = 5;
const textTypes = /^(email|number|password|search|tel|text|url)$/;

let found: Element[] = [];
let waiting: Target[] = [];
let hovered: Target | undefined;

export function findPointerTargets(): {triggerCount: number; inspectedCount: number} {
  const selector = 'a, button, input, [onmouseenter], [onmouseover]';
  const triggers = new DocumentCache().selectDeep(selector).filter(isShown);
  found = notePlaces(spreadSample(triggers, mostInspected));
  return {triggerCount: triggers.length, inspectedCount: found.length};
}

export function noteLooks(): void {
  focusedElement()?.blur();
  hovered = undefined;
  waiting = allPresent(found).flatMap(element => {
    const atRest = lookOf(element);
    focusQuietly(element);
    const focused = lookOf(element);
    focusedElement()?.blur();
    return element.isConnected ? {element, atRest, focused} : [];
  });
  notePlaces(waiting.map(({element}) => element));
}

/** Judges the target under the pointer, if any, and aims at the next that can be reached. */
export async function nextPointerTarget(): Promise<{
  violations: Violation[];
  point: Point | undefined;
}> {
  // The browser finds what is newly under the pointer only with the next frame.
  for (let tries = mostFrames; tries > 0 && isRedrawnUnderPointer(); tries--) await frames(1);
  const {violations} = located({violations: hovered ? faultsOf(hovered) : []});
  for (hovered = waiting.shift(); hovered; hovered = waiting.shift()) {
    const element = present(hovered.element);
    const point = element && aimAt(element);
    if (point) return {violations, point};
  }
  return {violations, point: undefined};
}

function isRedrawnUnderPointer(): boolean {
  return (
    hovered?.element.isConnected === false && present(hovered.element)?.matches(':hover') === false
  );
}

function faultsOf({element: noted, atRest, focused}: Target): Violation<Element>[] {
  const element = present(noted) ?? noted;
  const look = lookOf(element);
  // The pointer's arrival may have moved the element away.
  if (!element.matches(':hover')) return [];
  const faults: Violation<Element>[] = [];
  const {cursor} = getComputedStyle(element);
  if (cursor !== 'auto' && cursor !== (usualCursorOf(element) ?? cursor)) {
    faults.push({element, severity: 2, what: 'The cursor is not the usual one for the element.'});
  }
  if (look === atRest && element.localName === 'button') {
    faults.push({element, severity: 1, what: 'The button does not change under the pointer.'});
  } else if (look !== atRest && look === focused) {
    faults.push({element, severity: 1, what: 'The element looks the same hovered as focused.'});
  }
  return faults;
}

function usualCursorOf(element: Element): string | undefined {
  if (element.localName === 'a') return 'pointer';
  if (element.localName === 'button') return 'default';
  if (!(element instanceof HTMLInputElement)) return undefined;
  if (element.type === 'image') return 'pointer';
  return textTypes.test(element.type) ? 'text' : 'default';
}

function lookOf(element: Element): string {
  finishTransitions(element);
  const style = getComputedStyle(element);
  const {color, backgroundColor, borderColor, borderStyle, borderWidth, outline} = style;
  return [color, backgroundColor, borderColor, borderStyle, borderWidth, outline].join();
}
