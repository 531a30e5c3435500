import type {Box} from '../model/boxes.js';

export interface View {
  /** All that can be scrolled to. That of a wide right-to-left page begins left of 0. */
  page: Box;
  viewport: Box;
}

export function view(): View {
  return {
    page: pageBox(),
    viewport: [Math.round(scrollX), Math.round(scrollY), innerWidth, innerHeight],
  };
}

export function pageBox(): Box {
  const page = document.scrollingElement ?? document.documentElement;
  const {direction, writingMode} = getComputedStyle(document.body ?? page);
  const growsLeft = writingMode === 'horizontal-tb' ? direction === 'rtl' : /rl$/.test(writingMode);
  const left = growsLeft ? page.clientWidth - page.scrollWidth : 0;
  return [left, 0, page.scrollWidth, page.scrollHeight];
}

let range: Range | undefined;

/** The boxes of a stretch of a text node, one for each line. */
export function rectsOf(node: Text, from = 0, to = node.length): DOMRect[] {
  range ??= document.createRange();
  range.setStart(node, from);
  range.setEnd(node, to);
  return [...range.getClientRects()].filter(({width, height}) => width > 0 && height > 0);
}
