// A target may be small if another on the page does the same and is not.
import {groupBy} from '../../model/collections.js';
import type {ElementIdentity} from '../../model/evidence.js';
import {type Detection, provesFailure, stateKeyOf} from '../detections.js';
import type {TreeElement} from '../element-tree.js';

/** Gives a function for the set of shown links that lead where an element does, if there are several. */
export function linkSetsOf(
  elements: TreeElement[],
): (element: TreeElement) => ElementIdentity['linkSet'] {
  const links = groupBy(elements, destinationOf);
  return element => {
    const destination = destinationOf(element);
    const size = links.get(destination)?.length ?? 0;
    return destination !== undefined && size > 1 ? {destination, size} : undefined;
  };
}

/** Objects to what is said of a small link if some other link to its destination was not found small. */
export function excuseSmallLinks(detections: Detection[]): Detection[] {
  const small = detections.filter(
    detection =>
      detection.defect.name === 'target-size' &&
      detection.identity?.linkSet &&
      provesFailure(detection),
  );
  const sets = groupBy(
    small,
    detection => `${stateKeyOf(detection)} ${detection.identity?.linkSet?.destination}`,
  );
  const excused = new Set([...sets.values()].filter(leavesOneOut).flat());
  const objection = 'Another link to the same place is large enough.';
  return detections.map(one => (excused.has(one) ? {...one, objection} : one));
}

function leavesOneOut(set: [Detection, ...Detection[]]): boolean {
  return new Set(set.map(({pathID}) => pathID)).size < (set[0].identity?.linkSet?.size ?? 0);
}

/** None for a link that a script follows. */
function destinationOf({tag, attributes, entry, host}: TreeElement): string | undefined {
  const href = tag === 'a' && entry.boxID !== '' ? attributes.get('href') : undefined;
  if (href === undefined || /^(#!?$|$|javascript:)/i.test(href)) return undefined;
  return `${host?.entry.pathID ?? ''} ${href}`;
}
