import {notePlaces, present} from '../../dom/redraws.page.js';
import {adoptStyles, openDetails} from '../../dom/styles.page.js';
import {nextFrame} from '../../dom/timing.page.js';
import {allRoots} from '../../dom/walk.page.js';
import type {Box} from '../../model/boxes.js';
import {boxOf} from './describe.page.js';
import {indexedElement, pageOffset} from './element-index.page.js';
import {announceScreenshot} from './screenshot-event.page.js';

interface HeldText {
  holder: Text | Element;
  parent: Element | null;
  text: string;
}

let undo: (() => void)[] = [];
let latestTexts: HeldText[] = [];

/** Readies the page for a screenshot, without a change that its scripts could see. */
export function prepareForScreenshot(options: {openDetails: boolean}): void {
  const roots = allRoots();
  announceScreenshot(true);
  undo.push(hideCaret(roots));
  if (options.openDetails) undo.push(openDetails(roots));
}

export function hideCaret(roots: (Document | ShadowRoot)[]): () => void {
  return adoptStyles(':is(:focus, #-) {caret-color: transparent !important}', roots);
}

export async function restoreAfterScreenshot(): Promise<void> {
  for (const step of undo) step();
  undo = [];
  await nextFrame();
  announceScreenshot(false);
}

/** Every text node and field value, in order. `boxesOfTexts` takes positions in this list. */
export function texts(): string[] {
  latestTexts = findTexts();
  notePlaces(latestTexts.flatMap(({parent}) => parent ?? []));
  return latestTexts.map(({text}) => text);
}

function findTexts(): HeldText[] {
  const found: HeldText[] = [];
  for (const root of allRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const holder = walker.currentNode as Text | Element;
      const text = holder instanceof Text ? holder.data : paintedText(holder);
      if (text) found.push({holder, text, parent: holder.parentElement});
    }
  }
  return found;
}

export function boxesOfTexts(positions: number[]): Box[] {
  const wanted = positions.flatMap(position => latestTexts[position] ?? []);
  // What the page has drawn anew is in other nodes, and may have other words around it.
  const lost = wanted.filter(({holder}) => !holder.isConnected);
  const [words, parents] = [
    new Set(lost.map(({text}) => text)),
    lost.map(({parent}) => present(parent ?? undefined)),
  ];
  const redrawn = (lost.length > 0 ? findTexts() : []).filter(
    ({text, parent}) => words.has(text) || (parent && parents.includes(parent)),
  );
  return [...wanted, ...redrawn].flatMap(({holder}) => {
    if (!(holder instanceof Text)) return boxesOf(holder);
    const range = document.createRange();
    range.selectNodeContents(holder);
    const parent = holder.parentNode;
    // An option has no box of its own: its list draws it.
    const list = parent instanceof Element ? parent.closest('select') : null;
    return boxesOf(list ?? range);
  });
}

export function boxesOfPaths(pathIDs: string[]): Box[] {
  return pathIDs.flatMap(pathID => {
    const element = present(indexedElement(pathID));
    return element ? boxesOf(element) : [];
  });
}

/** What an element may draw without a text node: its value, or an attribute that CSS shows. */
function paintedText(element: Element): string {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  const names = element.getAttributeNames();
  // Most data attributes are for scripts. A token in one must not black out all that it is on.
  const showsData = names.some(name => name.startsWith('data-')) && hasGeneratedText(element);
  const attributes = names
    .filter(
      name => /^(alt|placeholder|label)$/.test(name) || (showsData && name.startsWith('data-')),
    )
    .map(name => element.getAttribute(name));
  return [...(isField ? [element.value] : []), ...attributes].join(' ');
}

function hasGeneratedText(element: Element): boolean {
  return ['::before', '::after'].some(part =>
    /attr\(|"[^"]{4}/.test(getComputedStyle(element, part).content),
  );
}

function boxesOf(target: Element | Range): Box[] {
  return [...target.getClientRects()].map(rect => boxOf(rect, pageOffset()));
}
