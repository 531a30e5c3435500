import {startTagOf} from '../../dom/markup.page.js';
import {memoize} from '../../dom/memoize.page.js';
import {hasVisibleBox} from '../../dom/visibility.page.js';
import type {Box, Point} from '../../model/boxes.js';
import {getOrInsert} from '../../model/collections.js';
import {collapseWhitespace} from '../../model/text.js';

/** `text` is a position in `ElementIndex.texts`, since many elements share one. */
export type ElementRow = [
  pathID: string,
  tagName: string,
  id: string,
  startTag: string,
  text: number,
  box: Box | null,
];

/** The point is where the viewport lies on the outermost page. */
export function boxOf(rect: DOMRect, [x, y]: Point): Box {
  return [rect.x + x, rect.y + y, rect.width, rect.height].map(Math.round) as Box;
}

/** The catalog's facts about each element. */
export function describeElements(
  paths: Map<Element, string>,
  offset: Point,
): {rows: ElementRow[]; texts: string[]} {
  const positions = new Map<string, number>([['', 0]]);
  const ownText = memoize((node: Node | null): number => {
    const text = node instanceof HTMLElement ? outerLines(node.innerText) : '';
    return getOrInsert(positions, text, () => positions.size);
  });

  const texted = new Set<Node | null>();
  const rows = [...paths].map(([element, pathID]): ElementRow => {
    const parent = element.parentNode;
    const container = parent instanceof ShadowRoot ? parent.host : parent;
    const {tagName} = element;
    const hasText =
      (element === document.body || texted.has(container)) &&
      !/^(svg|script|style)$/i.test(tagName);
    if (hasText) texted.add(element);
    return [
      pathID,
      tagName,
      element.id,
      startTagOf(element),
      hasText ? ownText(element) || ownText(parent) : 0,
      hasVisibleBox(element) ? boxOf(element.getBoundingClientRect(), offset) : null,
    ];
  });
  return {rows, texts: [...positions.keys()]};
}

function outerLines(rendered: string): string {
  const text = rendered.trim();
  const firstBreak = text.indexOf('\n');
  if (firstBreak < 0) return collapseWhitespace(text);
  const lines = [text.slice(0, firstBreak), text.slice(text.lastIndexOf('\n') + 1)];
  return lines.map(collapseWhitespace).join('\n');
}
