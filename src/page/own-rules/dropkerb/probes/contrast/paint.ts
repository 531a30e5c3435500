import {groupBy} from '../../../../../model/collections.js';
import type {TextPaint} from '../../../../../model/page/contrast-api.js';
import {adoptStyles} from '../../../../dom/styles.js';
import {rootOf} from '../../../elements.js';
import {found} from './samples.js';

let undo: (() => void)[] = [];

/** Highlights start no transition, and leave shadows and `currentColor` as they are. */
export function paint(positions: number[], how: TextPaint): boolean {
  unpaint();
  if (!CSS.highlights) return false;
  const texts = positions.flatMap(position => found[position] ?? []);
  const groups = groupBy(texts, ({colour}) => (how === 'inked' ? colour : 'transparent'));
  const css = [...groups].map(([colour, group], index) => {
    const name = `dropkerb-${index}`;
    const highlight = new Highlight();
    for (const node of group.flatMap(({nodes}) => nodes)) highlight.add(rangeOf(node));
    CSS.highlights.set(name, highlight);
    undo.push(() => CSS.highlights.delete(name));
    return `::highlight(${name}) {color: transparent; background-color: ${colour}}`;
  });
  const roots = new Set(texts.flatMap(({nodes}) => nodes.map(rootOf)));
  undo.push(adoptStyles(css.join('\n'), [...roots.add(document)]));
  return true;
}

export function unpaint(): void {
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
