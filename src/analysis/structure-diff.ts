import {parentPath} from '../model/paths.js';
import type {ElementEntry, StructureDiff} from '../model/report/checkpoints.js';

export type ComparedEntry = Pick<ElementEntry, 'pathID' | 'startTag' | 'text'>;

/** Compares two pages' elements, each given in document order. */
export function diffStructure(before: ComparedEntry[], after: ComparedEntry[]): StructureDiff {
  const earlier = new Map(before.map(entry => [entry.pathID, entry]));
  const later = new Set(after.map(entry => entry.pathID));
  const removed = [...earlier.keys()].filter(pathID => !later.has(pathID));
  const added: string[] = [];
  const changed: string[] = [];
  const textChanged: string[] = [];
  for (const {pathID, startTag, text} of after) {
    const old = earlier.get(pathID);
    if (!old) added.push(pathID);
    else if (old.startTag !== startTag) changed.push(pathID);
    else if (old.text !== text) textChanged.push(pathID);
  }
  const parentsOfRemoved = survivingAncestors(removed, later);
  const roots = rootsOf([...added, ...changed, ...parentsOfRemoved], textChanged);
  const counts = {
    before: before.length,
    after: after.length,
    added: added.length,
    removed: removed.length,
    changed: changed.length,
    textChanged: textChanged.length,
    roots: roots.length,
  };
  return {added, removed, changed, textChanged, roots, counts};
}

/** An element's text includes its descendants', so only the innermost text changes are roots. */
function rootsOf(structural: string[], textChanged: string[]): string[] {
  const enclosing = ancestorsOf([...structural, ...textChanged]);
  const candidates = new Set([...structural, ...textChanged.filter(path => !enclosing.has(path))]);
  const nearestCandidate = ancestorFinder(candidates);
  return [...candidates].filter(pathID => nearestCandidate(pathID) === '').sort();
}

function survivingAncestors(removed: string[], survivors: Set<string>): string[] {
  return removed.map(ancestorFinder(survivors)).filter(pathID => pathID !== '');
}

function ancestorsOf(pathIDs: string[]): Set<string> {
  const ancestors = new Set<string>();
  for (const pathID of pathIDs) {
    for (let at = parentPath(pathID); at !== '' && !ancestors.has(at); at = parentPath(at)) {
      ancestors.add(at);
    }
  }
  return ancestors;
}

/** Finds a path's nearest ancestor in a set, or `""`, and climbs past each element only once. */
function ancestorFinder(wanted: Set<string>): (pathID: string) => string {
  const known = new Map<string, string>();
  return pathID => {
    const climbed: string[] = [];
    let at = parentPath(pathID);
    while (at !== '' && !wanted.has(at) && !known.has(at)) {
      climbed.push(at);
      at = parentPath(at);
    }
    const found = known.get(at) ?? at;
    for (const step of climbed) known.set(step, found);
    return found;
  };
}
