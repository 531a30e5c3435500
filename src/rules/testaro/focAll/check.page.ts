import {ancestorOf, focusedElement, rootOf, tabIndexOf} from '../../../dom/elements.page.js';
import {notePlaces, present} from '../../../dom/redraws.page.js';
import {isShown} from '../../../dom/visibility.page.js';
import {groupBy} from '../../../model/collections.js';
import {DocumentCache} from '../../document-cache.page.js';
import type {RuleOutput} from '../../output.page.js';
import {located} from '../../script.page.js';

export interface TabProgress {
  /** Elements of this document that Tab has reached. */
  reached: number;
  /** Focus has come round again, having met all that was expected. */
  complete: boolean;
}

/** Elements of which Tab must reach one: a radio group, or any other element by itself. */
type Stop = [Element, ...Element[]];

let stops: Stop[] = [];
/** All that was there when the stops were counted. */
let counted = new Set<Element>();
let reached = new Set<Element>();
let previous: Element | undefined;
let hasComeRound = false;
/** The page removed an element that had the focus, after which Tab starts again somewhere else. */
let wasDropped = false;
let latestFocused: Node | undefined;

/** Hidden candidates count too, since Tab may reach one that has no box. */
export function mayTakeTab(): boolean {
  return new DocumentCache().elements.some(
    element => tabIndexOf(element) >= 0 || element.matches('[contenteditable]'),
  );
}

export function countTabStops(): number {
  const page = new DocumentCache();
  const expected = page.elements.filter(expectationOf(page));
  const byOwner = groupBy(expected, element =>
    isNamedRadio(element) ? (element.form ?? rootOf(element)) : element,
  );
  notePlaces(expected);
  counted = new Set(page.elements);
  stops = [...byOwner.values()].flatMap(owned => [
    ...groupBy(owned, element => element.getAttribute('name')).values(),
  ]);
  return stops.length;
}

export function recordTabbing(): void {
  reached = new Set();
  previous = undefined;
  [hasComeRound, wasDropped, latestFocused] = [false, false, undefined];
  addEventListener('focusin', noteArrival, true);
  addEventListener('keyup', noteFocus, true);
  addEventListener('keydown', noteFocus, true);
  // Focus that enters a frame fires nothing else in this document.
  addEventListener('blur', noteFrame);
}

export function tabProgress(): TabProgress {
  noteFocus();
  return {reached: reached.size, complete: hasComeRound && (wasDropped || stops.every(isReached))};
}

/** If the walk was cut short, what it did not come to is not taken for unreachable. */
export function judgeTabbing(wasCutShort: boolean): RuleOutput {
  const expected = new Set(stops.flat());
  const isExpectedNow = expectationOf(new DocumentCache());
  const unreached = (wasCutShort || wasDropped ? [] : stops).filter(
    stop => !isReached(stop) && stop.some(isExpectedNow),
  );
  const unexpected = [...reached].filter(
    one =>
      one.isConnected &&
      !expected.has(one) &&
      !isScrollRegion(one) &&
      !(isNew(one) && isExpectedNow(one)),
  );
  const tabFocused = stops.filter(isReached).length + unexpected.length;
  return located({
    violations: [
      ...unreached.map(([element]) => ({element, what: 'Tab never reaches the element.'})),
      ...unexpected.map(element => ({element, what: 'Tab reaches the element unexpectedly.'})),
    ],
    data: {
      focusableCount: stops.length,
      tabFocused,
      discrepancy: tabFocused - stops.length,
      unreachedCount: unreached.length,
      unexpectedCount: unexpected.length,
    },
  });
}

function expectationOf(page: DocumentCache): (element: Element) => boolean {
  const modal = page.selectDeep('dialog:modal').at(-1);
  return element => tabIndexOf(element) >= 0 && isAvailable(element, modal) && isShown(element);
}

function isNew(element: Element): boolean {
  return !counted.has(element);
}

function noteArrival(event: Event): void {
  wasDropped ||= latestFocused?.isConnected === false;
  latestFocused = event.composedPath()[0] as Node;
}

function noteFocus(): void {
  const now = focusedElement();
  const focused = (now && isNew(now) && stops.flat().find(one => present(one) === now)) || now;
  if (!focused || focused === previous) return;
  hasComeRound ||= reached.has(focused);
  reached.add(focused);
  previous = focused;
}

function noteFrame(): void {
  if (focusedElement()?.matches('iframe, frame, object, embed')) noteFocus();
}

function isReached(stop: Stop): boolean {
  return stop.some(element => reached.has(element));
}

function isAvailable(element: Element, modal: Element | undefined): boolean {
  if (element.matches(':disabled, [inert], :is(a, area):not([*|href])')) return false;
  // An open modal dialog makes all else inert.
  const limit = ancestorOf(element, above => above === modal || above.hasAttribute('inert'));
  return limit === (modal ?? null);
}

function isNamedRadio(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && element.type === 'radio' && element.name !== '';
}

function isScrollRegion(element: Element): boolean {
  const {overflowX, overflowY} = getComputedStyle(element);
  const scrolls = /auto|scroll/;
  return (
    tabIndexOf(element) < 0 &&
    ((scrolls.test(overflowX) && element.scrollWidth > element.clientWidth) ||
      (scrolls.test(overflowY) && element.scrollHeight > element.clientHeight))
  );
}
