import {allRoots} from '../../dom/walk.page.js';

/** The matches in the document, then those in each open shadow root. */
export function selectAll<Found extends Element>(
  selector: string,
  roots: ParentNode[] = allRoots(),
): Found[] {
  return roots.flatMap(root => [...root.querySelectorAll<Found>(selector)]);
}
