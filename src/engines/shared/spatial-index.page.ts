import {memoize} from '../../dom/memoize.page.js';

export interface Edges {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

const bandHeight = 100;

/**
 * Makes a search for the items whose boxes touch a box or come within reach of it, which it gives
 * in the order of the list. Rules on target size would otherwise try every pair on a page.
 */
export function spatialIndex<Item>(
  items: Item[],
  boxOf: (item: Item) => Edges | undefined,
): (box: Edges, reach: number) => Item[] {
  const band = memoize((_number: number): {item: Item; box: Edges; position: number}[] => []);
  const bandsOver = (top: number, bottom: number): ReturnType<typeof band>[] => {
    const first = Math.floor(top / bandHeight);
    const length = Math.floor(bottom / bandHeight) - first + 1;
    return Array.from({length}, (_, offset) => band(first + offset));
  };
  for (const [position, item] of items.entries()) {
    const box = boxOf(item);
    if (!box) continue;
    const entry = {item, box, position};
    for (const entries of bandsOver(box.top, box.bottom)) entries.push(entry);
  }
  return ({top, right, bottom, left}, reach) =>
    [...new Set(bandsOver(top - reach, bottom + reach).flat())]
      .filter(({box}) => box.left <= right + reach && box.right >= left - reach)
      .filter(({box}) => box.top <= bottom + reach && box.bottom >= top - reach)
      .sort((one, other) => one.position - other.position)
      .map(({item}) => item);
}
