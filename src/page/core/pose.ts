import type {Box} from '../../model/page/core-api.js';
import {announcePose} from '../dom/posing.js';
import {adoptStyles, openDetails} from '../dom/styles.js';
import {nextFrame} from '../dom/timing.js';
import {allRoots, parentOf} from '../dom/walk.js';
import {boxOf} from './describe.js';
import {pageOffset, surveyedElement} from './survey.js';

let undo: (() => void)[] = [];
let textHolders: (Text | Element)[] = [];

export function pose(options: {openDetails: boolean}): void {
  const roots = allRoots();
  announcePose(true);
  undo.push(hideCaret(roots));
  if (options.openDetails) undo.push(openDetails(roots));
}

export function hideCaret(roots: (Document | ShadowRoot)[]): () => void {
  return adoptStyles(':is(:focus, #-) {caret-color: transparent !important}', roots);
}

export async function unpose(): Promise<void> {
  for (const step of undo) step();
  undo = [];
  await nextFrame();
  announcePose(false);
}

export function texts(): string[] {
  textHolders = [];
  const found: string[] = [];
  for (const root of allRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode as Text | Element;
      const text = node instanceof Text ? node.data : paintedText(node);
      if (!text) continue;
      textHolders.push(node);
      found.push(text);
    }
  }
  return found;
}

export function boxesOfTexts(positions: number[]): Box[] {
  return positions.flatMap(position => {
    const holder = textHolders[position];
    if (!(holder instanceof Text)) return holder ? boxesOf(holder) : [];
    const range = document.createRange();
    range.selectNodeContents(holder);
    const parent = parentOf(holder);
    // An option has no box of its own: its list draws it.
    const list = parent instanceof Element ? parent.closest('select') : null;
    return boxesOf(list ?? range);
  });
}

export function boxesOfPaths(pathIDs: string[]): Box[] {
  return pathIDs.flatMap(pathID => {
    const element = surveyedElement(pathID);
    return element ? boxesOf(element) : [];
  });
}

/** What an element may draw without a text node: its value, or an attribute that CSS shows. */
function paintedText(element: Element): string {
  const value =
    element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
      ? [element.value]
      : [];
  const attributes = element
    .getAttributeNames()
    .filter(name => /^(alt|placeholder|label|data-.*)$/.test(name))
    .map(name => element.getAttribute(name));
  return [...value, ...attributes].join(' ');
}

function boxesOf(target: Element | Range): Box[] {
  return [...target.getClientRects()].map(rect => boxOf(rect, pageOffset()));
}
