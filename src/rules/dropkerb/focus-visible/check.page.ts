import {focusedElement} from '../../../dom/elements.page.js';
import {isTabbable} from '../../../dom/exposure.page.js';
import {locate} from '../../../dom/locate.page.js';
import {notePlaces, present} from '../../../dom/redraws.page.js';
import {pause} from '../../../dom/timing.page.js';
import {isInSight} from '../../../dom/visibility.page.js';
import {allElements, allRoots} from '../../../dom/walk.page.js';
import type {Box} from '../../../model/boxes.js';
import type {ElementRef} from '../../../model/paths.js';
import {altersText, rewrittenBy, watchChanges} from '../../driving/changes.page.js';
import {focusQuietly, holdFocus} from '../../driving/focus.page.js';
import {aimAt} from '../../driving/pointer.page.js';
import {finishTransitions, watchTimers} from '../../driving/time.page.js';
import type {Timed} from '../../output.page.js';

export interface TabStop {
  element: ElementRef;
  /** The same for stops whose markup, and whose styles with and without focus, are alike. */
  kind: string;
  /** Focus changes its own styles. */
  restyles: boolean;
}

const marginPx = 12;
const scriptMs = 250;
/** Focus passes into these, where other documents or the browser mark it. */
const hollow = 'iframe, frame, object, embed, audio, video, area';
const marks = [
  'outline',
  'boxShadow',
  'backgroundColor',
  'color',
  'borderColor',
  'textDecoration',
] as const;

let found: Element[] = [];
let roots: Node[] = [];
let isScripted = false;
let releaseFocus = (): void => {};
/** The changes since a stop was aimed at, but for those that focusing it made. */
let unprompted: MutationRecord[] = [];
let latestChanges = (): MutationRecord[] => [];

export function hasTabStops(): boolean {
  return allElements().some(isCandidate);
}

/** Those that keep the focus, but for text fields, whose caret shows it. */
export function findTabStops(ms: number): Timed<{stops: TabStop[]}> {
  const end = performance.now() + ms;
  const candidates = notePlaces(allElements().filter(isCandidate));
  const stops: TabStop[] = [];
  focusedElement()?.blur();
  finishTransitions();
  const atRest = candidates.map(element => `${looksOf(element)} ${isInSight(element)}`);
  found = [];
  roots = allRoots();
  for (const [position, candidate] of candidates.entries()) {
    if (performance.now() > end) return {stops, leftOut: candidates.length - position};
    const element = present(candidate) ?? candidate;
    focusQuietly(element);
    if (focusedElement() !== element) continue;
    for (const animation of element.getAnimations())
      if (animation instanceof CSSTransition) animation.finish();
    const looks = looksOf(element);
    found.push(candidate);
    stops.push({
      element: locate(element),
      kind: [markupOf(element), atRest[position], looks].join('\n'),
      restyles: !atRest[position]?.startsWith(looks),
    });
  }
  return {stops, leftOut: 0};
}

/** Brings a stop into view without focus, and gives the part of the viewport around it. */
export function aimAtStop(stop: number): Box | undefined {
  const element = present(found[stop]);
  releaseFocus();
  focusedElement()?.blur();
  takeChanges();
  unprompted = [];
  if (!element) return undefined;
  element.scrollIntoView({block: 'center', inline: 'nearest', behavior: 'instant'});
  finishTransitions(element);
  const {left, top, right, bottom} = element.getBoundingClientRect();
  const [x, y] = [
    Math.max(Math.floor(left) - marginPx, 0),
    Math.max(Math.floor(top) - marginPx, 0),
  ];
  const width = Math.min(Math.ceil(right) + marginPx, innerWidth) - x;
  const height = Math.min(Math.ceil(bottom) + marginPx, innerHeight) - y;
  return width > 0 && height > 0 ? [x, y, width, height] : undefined;
}

/** Says whether the focus stays. */
export async function focusStop(stop: number): Promise<boolean> {
  const element = present(found[stop]);
  if (!element) return false;
  unprompted.push(...takeChanges());
  const setTimer = watchTimers();
  // With scrolling, since a skip link moves when it gets the focus.
  (element as HTMLElement).focus({focusVisible: true} as FocusOptions);
  releaseFocus = holdFocus(found[stop] ?? element);
  if (setTimer()) await pause(scriptMs);
  isScripted = takeChanges().length > 0;
  finishTransitions(element);
  return hasFocus(stop);
}

/** The latest stop would otherwise take the focus back from the next rule, at each redraw. */
export function release(): void {
  releaseFocus();
}

function hasFocus(stop: number): boolean {
  return focusedElement() === (present(found[stop]) ?? null);
}

/** Whether text in a box, or in the viewport, has changed by itself since the stop was aimed at. */
export function wasRewritten(box?: Box): boolean {
  const [x, y, width, height] = box ?? [0, 0, innerWidth, innerHeight];
  unprompted.push(...takeChanges());
  return [...rewrittenBy(unprompted.filter(altersText))].some(element => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    return left < x + width && right > x && top < y + height && bottom > y;
  });
}

/** Those since the last call. */
function takeChanges(): MutationRecord[] {
  const changes = latestChanges();
  latestChanges = watchChanges(roots);
  return changes;
}

/** A mark may be missed because it is covered, or made by a script. */
export function blurStop(stop: number): {wasFocused: boolean; mayBeMissed: boolean} {
  const wasFocused = hasFocus(stop);
  const element = present(found[stop]);
  const {scrollX: left, scrollY: top} = window;
  const isCovered = element !== undefined && isInSight(element) && !aimAt(element);
  scrollTo({left, top, behavior: 'instant'});
  releaseFocus();
  unprompted.push(...takeChanges());
  focusedElement()?.blur();
  takeChanges();
  finishTransitions(element);
  return {wasFocused, mayBeMissed: isCovered || isScripted};
}

function isCandidate(element: Element): boolean {
  if (!isTabbable(element) || element.matches(hollow)) return false;
  return !(element.matches(':read-write') && isInSight(element)) && !isPassedOver(element);
}

/** Tab enters a group of radio buttons at the checked one. */
function isPassedOver(element: Element): boolean {
  if (!(element instanceof HTMLInputElement) || element.type !== 'radio' || element.checked)
    return false;
  const group = element.form?.elements.namedItem(element.name);
  return group instanceof RadioNodeList && group.value !== '';
}

function looksOf(element: Element): string {
  const style = getComputedStyle(element);
  return marks.map(mark => style[mark]).join();
}

function markupOf(element: Element): string {
  const family = [
    element.firstElementChild,
    element,
    element.parentElement,
    element.parentElement?.parentElement,
  ];
  return family
    .map(one => `${one?.tagName} ${one?.getAttribute('class')} ${one?.getAttribute('type')}`)
    .join();
}
