import {rootOf} from '../../../dom/elements.page.js';
import {onRedraw} from '../../../dom/redraws.page.js';
import {adoptStyles} from '../../../dom/styles.page.js';
import {allRoots} from '../../../dom/walk.page.js';
import {groupBy} from '../../../model/collections.js';
import type {FoundText} from './found-text.page.js';
import {found} from './samples.page.js';

/** `bare` takes the letters away. `inked` fills their boxes: with dye, or if a filter changes their colour, with that. `plain` only watches them. */
export type TextPaint = 'bare' | 'inked' | 'plain';

let undo: (() => void)[] = [];
let stopFollowing = (): void => {};

/** Changes neither the DOM nor the layout. Says whether the browser can do it. */
export function paint(positions: number[], how: TextPaint): boolean {
  unpaint();
  if (!CSS.highlights) return false;
  const texts = positions.flatMap(position => found[position] ?? []);
  let ranges = how === 'plain' ? [] : highlight(texts, how);
  let isCheckDue = false;
  stopFollowing = onRedraw(allRoots(), () => {
    // A highlight ends with its node, so it is made again before the page is next painted.
    if (how !== 'plain' && !ranges.every(isWhole)) ranges = highlight(texts, how);
    if (isCheckDue) return;
    isCheckDue = true;
    requestAnimationFrame(() => {
      isCheckDue = false;
      for (const text of texts) text.isSteady();
    });
  });
  return true;
}

export function unpaint(): void {
  stopFollowing();
  removeHighlights();
}

/** Highlights start no transition, and leave shadows and `currentColor` as they are. */
function highlight(texts: FoundText[], how: TextPaint): StaticRange[] {
  removeHighlights();
  const groups = groupBy(texts, ({fill}) => (how === 'inked' ? fill : 'transparent'));
  const painted = [...groups].map(([colour, group], index) => {
    const name = `dropkerb-${index}`;
    const ranges = group.flatMap(text => text.nodesNow()).map(rangeOf);
    const marks = new Highlight();
    for (const range of ranges) marks.add(range);
    CSS.highlights.set(name, marks);
    undo.push(() => CSS.highlights.delete(name));
    return {ranges, css: `::highlight(${name}) {color: transparent; background-color: ${colour}}`};
  });
  const ranges = painted.flatMap(({ranges}) => ranges);
  const roots = new Set(ranges.map(({startContainer}) => rootOf(startContainer)));
  undo.push(adoptStyles(painted.map(({css}) => css).join('\n'), [...roots.add(document)]));
  return ranges;
}

function isWhole({startContainer: node, endOffset}: StaticRange): boolean {
  return node.isConnected && (node as Text).length === endOffset;
}

function removeHighlights(): void {
  for (const step of undo) step();
  undo = [];
}

function rangeOf(node: Text): StaticRange {
  return new StaticRange({
    startContainer: node,
    startOffset: 0,
    endContainer: node,
    endOffset: node.length,
  });
}
