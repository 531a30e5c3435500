import type {View} from '../../dom/extent.page.js';
import {type Box, boxAround, overlapOf} from '../../model/boxes.js';

const margin = 120;
/** The top of a very tall element is enough to know it by. */
const tallestElement = 1000;
const mostWidth = 4000;
/** Of all of a page's pictures together. */
export const mostHeight = 12_000;
/** A stretch without findings that is shorter than this costs less than a further picture. */
const leastGap = 400;

/** Up to `most` areas, from the top down, that show some elements and leave out the longest gaps. */
export function areasAround(elements: Box[], {page, viewport}: View, most: number): Box[] {
  const reach: Box = [0, 0, Math.max(page[2], viewport[2]), Math.max(page[3], viewport[3])];
  const boxes = elements
    .filter(([x, y, width, height]) => x + width >= 0 && y + height >= 0)
    .map(box => overlapOf(withMargin(box), reach))
    .filter(([, , width, height]) => width > 0 && height > 0)
    .sort((one, other) => one[1] - other[1]);
  const starts = [0, ...longestGaps(boxes, most - 1)];
  let heightLeft = mostHeight;
  return starts.flatMap((start, position): Box[] => {
    const part = boxes.slice(start, starts[position + 1]);
    if (part.length === 0 || heightLeft === 0) return [];
    const [x, y, width, fullHeight] = boxAround(part, 0);
    const height = Math.min(fullHeight, heightLeft);
    heightLeft -= height;
    return [[x, y, Math.min(width, mostWidth), height]];
  });
}

function withMargin([x, y, width, height]: Box): Box {
  return boxAround([[x, y, width, Math.min(height, tallestElement)]], margin);
}

/** The positions, in order, of the boxes that come after the longest gaps. */
function longestGaps(boxes: Box[], count: number): number[] {
  let bottom = boxes[0]?.[1] ?? 0;
  const gaps = boxes.map(([, top, , height], position) => {
    const length = top - bottom;
    bottom = Math.max(bottom, top + height);
    return {position, length};
  });
  return gaps
    .filter(({length}) => length >= leastGap)
    .sort((one, other) => other.length - one.length)
    .slice(0, count)
    .map(({position}) => position)
    .sort((one, other) => one - other);
}
