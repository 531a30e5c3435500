import {boxOf} from '../browser/core/describe.page.js';
import {hasVisibleBox} from '../dom/visibility.page.js';
import {allElements, indexPaths} from '../dom/walk.page.js';
import type {Box} from '../model/boxes.js';
import {pathToCss} from '../model/paths.js';
import {isDistantFrame} from './loading.page.js';
import {mute, onRelease} from './undo.page.js';

/** Where the chosen element is drawn. */
export interface Placement {
  /** Absent if its ancestors hide all of it. */
  box: Box | undefined;
  /** Its ancestors, or the page's edges, hide a part of it. */
  cut: boolean;
}

declare const pageChannel: string;

let chosen: Element | undefined;

/**
 * Gives the name of an event. The element on which it is next dispatched is the chosen one:
 * Playwright resolves selectors in a world of its own, and only an event can pass an element on.
 */
export function awaitChoice(): string {
  const name = `${pageChannel}-choice`;
  chosen = undefined;
  const choose = (event: Event): void => {
    chosen = event.composedPath()[0] as Element;
  };
  addEventListener(name, choose, {capture: true, once: true});
  return name;
}

export async function placeChoice(): Promise<Placement> {
  if (!chosen) return {box: undefined, cut: true};
  const placement = await placementOf(chosen);
  const needsView = chosenElements().some(isDistantFrame);
  if (!placement.cut && !needsView) return placement;
  reveal(chosen, needsView);
  return placementOf(chosen);
}

export function chosenElements(): Element[] {
  return chosen ? [chosen, ...allElements(chosen)] : [];
}

/** A selector of the smallest element around a region of the page. */
export function selectorAround([x, y, width, height]: Box): string | undefined {
  let smallest: {element: Element; area: number} | undefined;
  for (const element of allElements().filter(hasVisibleBox)) {
    const [left, top, across, down] = boxOf(element.getBoundingClientRect(), [scrollX, scrollY]);
    const holds = left <= x && top <= y && left + across >= x + width && top + down >= y + height;
    const area = across * down;
    if (holds && area <= (smallest?.area ?? area)) smallest = {element, area};
  }
  if (!smallest || smallest.element.matches('html, body')) return undefined;
  const id = smallest.element.id;
  return id ? `#${CSS.escape(id)}` : pathToCss(indexPaths('').get(smallest.element) ?? '');
}

/** An observer knows how much of an element its ancestors leave to be seen. */
async function placementOf(element: Element): Promise<Placement> {
  const {scrollWidth, scrollHeight} = document.scrollingElement ?? document.documentElement;
  const wholePage = {root: document, rootMargin: `${Math.max(scrollWidth, scrollHeight)}px`};
  const entry = await new Promise<IntersectionObserverEntry | undefined>(resolve => {
    new IntersectionObserver(([first], observer) => {
      observer.disconnect();
      resolve(first);
    }, wholePage).observe(element);
  });
  if (!entry?.isIntersecting) return {box: undefined, cut: true};
  const box = boxOf(entry.intersectionRect, [scrollX, scrollY]);
  const {width, height} = entry.boundingClientRect;
  return {box, cut: box[2] < width - 1 || box[3] < height - 1};
}

/** Scrolls the panels around an element. The page itself is drawn whole, and need seldom move. */
function reveal(element: Element, movesPage: boolean): void {
  const panels = allElements().map(panel => ({
    panel,
    left: panel.scrollLeft,
    top: panel.scrollTop,
  }));
  const {scrollX: left, scrollY: top} = window;
  element.scrollIntoView({block: 'nearest', inline: 'nearest', behavior: 'instant'});
  if (!movesPage) scrollTo({left, top, behavior: 'instant'});
  const moved = panels.filter(
    ({panel, left, top}) => panel.scrollLeft !== left || panel.scrollTop !== top,
  );
  mute([window, ...moved.map(({panel}) => panel)], ['scroll', 'scrollend']);
  onRelease(() => {
    for (const {panel, ...offsets} of moved) panel.scrollTo({...offsets, behavior: 'instant'});
  });
}
