import type {ElementIdentity} from '../model/evidence.js';
import type {ElementEntry} from '../model/report/checkpoints.js';
import {buildTree} from './element-tree.js';
import {linkSetsOf} from './equivalent-links.js';
import {fingerprintsOf} from './fingerprints.js';
import {selectorMaker} from './selectors.js';

/** Identifies the elements at some positions of one page's whole catalog, given in document order. */
export function identifyElements(
  entries: ElementEntry[],
  positions: number[],
): Omit<ElementIdentity, 'waivers'>[] {
  if (positions.length === 0) return [];
  const elements = buildTree(entries);
  const cited = positions.map(position => {
    const element = elements[position];
    if (!element) throw new RangeError(`The catalog has no element at position ${position}.`);
    return element;
  });
  const fingerprints = fingerprintsOf(elements, cited);
  const selectorOf = selectorMaker(elements);
  const linkSetOf = linkSetsOf(elements);
  return cited.map(element => ({
    fingerprint: '',
    ...fingerprints.get(element),
    linkSet: linkSetOf(element),
    selector: selectorOf(element),
  }));
}
