import {flatParentOf} from './flat-tree.page.js';
import {isInSight, isVisibleText} from './visibility.page.js';
import {allRoots} from './walk.page.js';

export function isSeen(node: Element | Text): boolean {
  return node instanceof Text ? isVisibleText(node) : isInSight(node);
}

/** The text nodes that are not blank, by the shown HTML element that holds them in the flat tree. */
export function textsByHolder(): Map<HTMLElement, Text[]> {
  const texts = new Map<HTMLElement, Text[]>();
  for (const root of allRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode as Text;
      const holder = /\S/.test(node.data) && flatParentOf(node);
      if (!(holder instanceof HTMLElement)) continue;
      if (texts.has(holder)) texts.get(holder)?.push(node);
      else if (isPainted(holder)) texts.set(holder, [node]);
    }
  }
  return texts;
}

function isPainted(element: Element | null): boolean {
  if (!element) return false;
  if (element.checkVisibility({opacityProperty: true, visibilityProperty: true})) return true;
  const {display, visibility} = getComputedStyle(element);
  return display === 'contents' && visibility === 'visible' && isPainted(flatParentOf(element));
}

let range: Range | undefined;

/** The boxes of a stretch of a text node, one for each line. */
export function rectsOf(node: Text, from = 0, to = node.length): DOMRect[] {
  range ??= document.createRange();
  range.setStart(node, from);
  range.setEnd(node, to);
  return [...range.getClientRects()].filter(({width, height}) => width > 0 && height > 0);
}
