import {containerOf} from './flat-tree.page.js';
import {memoize} from './memoize.page.js';
import {isClippedAway} from './visibility.page.js';

export type Axis = 'x' | 'y';
export type Span = [from: number, to: number];

/** An element that shows only what lies in a span of the viewport. */
export interface Clipper {
  element: Element;
  span: Span;
  /** The rest can be reached by scrolling. */
  scrolls: boolean;
}

export function spanOf(rect: DOMRect, axis: Axis): Span {
  return axis === 'x' ? [rect.left, rect.right] : [rect.top, rect.bottom];
}

/** The length that two spans share, which is negative if they lie apart. */
export function sharedLength(one: Span, other: Span): number {
  return Math.min(one[1], other[1]) - Math.max(one[0], other[0]);
}

/** The element whose `overflow` is the viewport's. */
export function viewportHolder(): Element {
  const {documentElement: root, body} = document;
  return body && getComputedStyle(root).overflow === 'visible' ? body : root;
}

/** Gives a function that lists what clips an element's content, innermost first, but for the viewport. */
export function clippersAlong(axis: Axis): (element: Element | null) => Clipper[] {
  const viewport = viewportHolder();
  const clippersOf = memoize((element: Element | null): Clipper[] => {
    if (!element || element === viewport || element === document.documentElement) return [];
    const outer = clippersOf(containerOf(element));
    const own = clipperOf(element, getComputedStyle(element), axis);
    return own ? [own, ...outer] : outer;
  });
  return clippersOf;
}

function clipperOf(element: Element, style: CSSStyleDeclaration, axis: Axis): Clipper | undefined {
  if (isClippedAway(style)) return {element, span: [0, 0], scrolls: false};
  const overflow = axis === 'x' ? style.overflowX : style.overflowY;
  if (overflow === 'visible' || /^(inline|contents|table-row.*)$/.test(style.display))
    return undefined;
  const [from, to] = spanOf(element.getBoundingClientRect(), axis);
  const [before = 0, after = 0] = (
    axis === 'x'
      ? [style.borderLeftWidth, style.borderRightWidth]
      : [style.borderTopWidth, style.borderBottomWidth]
  ).map(Number.parseFloat);
  return {element, span: [from + before, to - after], scrolls: /auto|scroll/.test(overflow)};
}

/** Whether a line can be seen as the page stands, only after scrolling a part of it, or not at all. */
export function sightOf(line: Span, clippers: Clipper[]): 'shown' | 'scrolled' | 'hidden' {
  let sight: 'shown' | 'scrolled' = 'shown';
  let shown = line;
  for (const {span, scrolls} of clippers) {
    if (span[1] - span[0] < 2) return 'hidden';
    if (sharedLength(shown, span) > 1) continue;
    if (!scrolls) return 'hidden';
    sight = 'scrolled';
    shown = span;
  }
  return sight;
}
