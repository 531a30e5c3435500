// In an app shell the page stands still, and one panel scrolls in its place.

import {boxOf} from '../browser/core/describe.page.js';
import {nextFrame} from '../dom/timing.page.js';
import {hasVisibleBox} from '../dom/visibility.page.js';
import {allElements} from '../dom/walk.page.js';
import type {Box} from '../model/boxes.js';
import {chosenElements} from './places.page.js';
import {mute, onRelease} from './undo.page.js';

/** The part of an app shell that scrolls in the page's place. */
export interface MainPanel {
  box: Box;
  /** How far it scrolls. */
  range: number;
  /** It may draw its content only as that is scrolled to. */
  isVirtual: boolean;
}

interface Panel {
  /** What is drawn: the scroller itself, or the frame that holds it. */
  element: Element;
  scroller: Element;
}

const mainLandmark = 'main, [role=main]';

let held: {scroller: Element; start: number} | undefined;

/** Finds the main panel of the page or the chosen element, and readies it to be scrolled. */
export function holdMainPanel(within: 'page' | 'choice'): MainPanel | undefined {
  const {scrollHeight} = document.scrollingElement ?? document.documentElement;
  // A header above a panel of the window's height leaves a shell a little to scroll.
  if (scrollHeight > innerHeight * 1.25) return undefined;
  const [panel] = (within === 'page' ? allElements() : chosenElements())
    .flatMap(asPanel)
    .filter(fillsWindow)
    .sort((one, other) => prominenceOf(other) - prominenceOf(one));
  if (!panel) return undefined;
  const {element, scroller} = panel;
  const isVirtual = hasGaps(scroller);
  const {scrollTop: top} = scroller;
  const unsnapped = scroller.animate({scrollSnapType: ['none', 'none']}, {fill: 'both'});
  // Menus close on scrolling, but a virtual list draws its rows only when it hears of it.
  if (!isVirtual) mute([window, scroller.ownerDocument, scroller], ['scroll', 'scrollend']);
  onRelease(() => {
    scroller.scrollTo({top, behavior: 'instant'});
    unsnapped.cancel();
  });
  const range = scroller.scrollHeight - scroller.clientHeight;
  // A reversed column counts from its end.
  scroller.scrollTo({top: -range, behavior: 'instant'});
  held = {scroller, start: scroller.scrollTop};
  return {box: boxOf(element.getBoundingClientRect(), [scrollX, scrollY]), range, isVirtual};
}

export async function scrollMainPanel(offset: number): Promise<void> {
  held?.scroller.scrollTo({top: held.start + offset, behavior: 'instant'});
  await nextFrame();
}

function asPanel(element: Element): Panel | [] {
  if (element === document.documentElement || element instanceof HTMLTextAreaElement) return [];
  const isFrame = element instanceof HTMLIFrameElement;
  const scroller = isFrame ? element.contentDocument?.scrollingElement : element;
  if (!scroller || !(scroller.scrollHeight - scroller.clientHeight > 1)) return [];
  const scrolls = isFrame || /^(auto|scroll)$/.test(getComputedStyle(element).overflowY);
  // The overflow of the body is the page's own, unless the root has one too.
  const isPage =
    element === document.body && getComputedStyle(document.documentElement).overflowY === 'visible';
  return scrolls && !isPage && hasVisibleBox(element) ? {element, scroller} : [];
}

/** Not so a side menu, a box of terms on a short page, or a drawer that waits off the screen. */
function fillsWindow({element}: Panel): boolean {
  const {left, right, bottom, height} = element.getBoundingClientRect();
  const width = Math.min(right, innerWidth) - Math.max(left, 0);
  const isTall = height >= innerHeight / 2 && bottom >= innerHeight * 0.75;
  return isTall && width >= innerWidth / 3 && bottom <= innerHeight * 1.25;
}

function prominenceOf({element}: Panel): number {
  const {width, height} = element.getBoundingClientRect();
  const isInFront = element.closest('dialog[open], [aria-modal=true]') !== null;
  const isMain = element.closest(mainLandmark) ?? element.querySelector(mainLandmark);
  return (isInFront ? 2 : isMain ? 1 : 0) + (width * height) / (2 * innerWidth * innerHeight);
}

/** Whether a stretch of the panel as tall as itself holds nothing, as in a list that is virtual. */
function hasGaps(scroller: Element): boolean {
  const isPage = scroller === scroller.ownerDocument.scrollingElement;
  const top = (isPage ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
  const boxes = allElements(scroller)
    .filter(
      element =>
        [...element.childNodes].some(isWords) || element.matches('img, svg, canvas, video, iframe'),
    )
    .map(element => element.getBoundingClientRect())
    .sort((one, other) => one.top - other.top);
  let reached = top;
  for (const box of boxes) {
    if (box.top - reached > scroller.clientHeight) return true;
    reached = Math.max(reached, box.bottom);
  }
  return top + scroller.scrollHeight - reached > scroller.clientHeight;
}

function isWords({nodeType, nodeValue}: Node): boolean {
  return nodeType === Node.TEXT_NODE && /\S/.test(nodeValue ?? '');
}
