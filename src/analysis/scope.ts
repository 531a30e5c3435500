import {isWithin, parentPath, pathToCss} from '../model/paths.js';
import type {StructureDiff} from '../model/report/checkpoints.js';
import type {ScopeRecord} from '../model/report/results.js';

const mostRoots = 50;

/** What `scope: "changed"` comes to, given the diff from the previous checkpoint if there is one. */
export function changedScope(diff: StructureDiff | undefined): ScopeRecord {
  const pathIDs = diff?.roots ?? [];
  const unusable = (reason: string): ScopeRecord => ({
    requested: 'changed',
    applied: false,
    reason,
    pathIDs,
    roots: [],
  });
  if (!diff) return unusable('there is no previous checkpoint');
  if (pathIDs.length === 0) return unusable('nothing changed since the previous checkpoint');
  if (pathIDs.length > mostRoots) {
    return unusable(`the page changed in ${pathIDs.length} places, more than ${mostRoots}`);
  }
  const roots: string[] = [];
  for (const pathID of pathIDs) {
    const css = pathToCss(pathID);
    if (css === undefined) return unusable(`no CSS selector reaches the change at ${pathID}`);
    roots.push(css);
  }
  const commonRoot = pathToCss(pathIDs.reduce(commonAncestor));
  return {requested: 'changed', applied: true, reason: '', pathIDs, roots, commonRoot};
}

function commonAncestor(one: string, other: string): string {
  let ancestor = one;
  while (!isWithin(other, ancestor)) ancestor = parentPath(ancestor);
  return ancestor;
}
