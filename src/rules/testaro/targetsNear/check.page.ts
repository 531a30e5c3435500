import {parentElementOf, renderedTextOf} from '../../../dom/elements.page.js';
import {groupBy} from '../../../model/collections.js';
import {documentCheck, violationsAmong} from '../../checks.page.js';
import type {DocumentCache} from '../../document-cache.page.js';
import {isPainted} from '../shared/painted.page.js';

interface Centre {
  x: number;
  y: number;
}

const [least, ample] = [24, 44];
/** Any two points in a square of this side are nearer than `least`, so crowds need no comparing. */
const cellSide = 16;
const reach = Math.ceil(ample / cellSide);

export default documentCheck(page => {
  const targets = page
    .select('a, button, input, label')
    .filter(element => isPainted(element) && standsAlone(element, page));
  const grid = groupBy(
    targets.map(target => page.recall(centreOf, target)),
    centre => cellOf(centre),
  );
  return {
    violations: violationsAmong(targets, target => {
      const distance = distanceToNearest(page.recall(centreOf, target), grid);
      if (distance >= ample) return false;
      const [severity, bound] = distance < least ? ([3, least] as const) : ([2, ample] as const);
      return {severity, what: `The target's centre is under ${bound} px from another's.`};
    }),
  };
});

function standsAlone(element: Element, page: DocumentCache): boolean {
  const isBlock = (box: Element): boolean =>
    /^(block|list-item|table-cell)$/.test(page.style(box).display);
  if (isBlock(element)) return true;
  const parent = parentElementOf(element) as Element;
  return isBlock(parent) && page.recall(renderedTextOf, parent) === renderedTextOf(element);
}

function centreOf(element: Element): Centre {
  const {x, y, width, height} = element.getBoundingClientRect();
  return {x: x + width / 2, y: y + height / 2};
}

function cellOf({x, y}: Centre, across = 0, down = 0): string {
  return `${Math.floor(x / cellSide) + across} ${Math.floor(y / cellSide) + down}`;
}

/** Exact only between `least` and `ample`, which is all that matters. */
function distanceToNearest(centre: Centre, grid: Map<string, Centre[]>): number {
  if (grid.get(cellOf(centre))?.length !== 1) return 0;
  let nearest = ample;
  for (let across = -reach; across <= reach; across++) {
    for (let down = -reach; down <= reach; down++) {
      for (const other of grid.get(cellOf(centre, across, down)) ?? []) {
        if (other !== centre)
          nearest = Math.min(nearest, Math.hypot(other.x - centre.x, other.y - centre.y));
      }
    }
  }
  return nearest;
}
