// Parents and children in the accessibility tree, which `aria-owns` rearranges.

import {isCustom} from './composition.page.js';
import {referencesOf, rootOf} from './elements.page.js';
import {isExposed} from './exposure.page.js';
import {flatChildrenOf, flatParentOf} from './flat-tree.page.js';
import {memoizeBriefly} from './memoize.page.js';
import {insistsOnExposure, roleOf} from './roles.page.js';

const ownersIn = memoizeBriefly((root: Document | ShadowRoot) => {
  const owners = new Map<Element, Element>();
  for (const owner of root.querySelectorAll('[aria-owns]')) {
    for (const owned of isExposed(owner) ? referencesOf(owner, 'aria-owns') : []) {
      if (!owners.has(owned) && !leadsUpTo(owner, owned, owners)) owners.set(owned, owner);
    }
  }
  return owners;
});

/** An element cannot own what it lies in. */
function leadsUpTo(start: Element, goal: Element, owners: Map<Element, Element>): boolean {
  let at: Element | null = start;
  while (at && at !== goal) at = owners.get(at) ?? flatParentOf(at);
  return at === goal;
}

function claimantOf(element: Element): Element | undefined {
  return ownersIn(rootOf(element)).get(element);
}

/** Browsers look through it: it has no meaning of its own. */
export function isMereWrapper(element: Element): boolean {
  const role = roleOf(element) ?? 'generic';
  const isPlain = role === 'generic' && !insistsOnExposure(element);
  return role === 'none' || isPlain || !isExposed(element);
}

export function ownerOf(element: Element): Element | null {
  const parent = claimantOf(element) ?? flatParentOf(element);
  return parent && isMereWrapper(parent) ? ownerOf(parent) : parent;
}

/** Whether a role that no markup shows may stand on the way up from `start` to `end`. */
export function mayHideRole(start: Element | Text | null, end: Element | null): boolean {
  if (!start || start === end) return false;
  return (isCustom(start) && !roleOf(start)) || mayHideRole(flatParentOf(start), end);
}

export function ownedBy(owner: Element): (Element | Text)[] {
  const children = [
    ...flatChildrenOf(owner).filter(node => node instanceof Text || !claimantOf(node)),
    ...referencesOf(owner, 'aria-owns').filter(owned => claimantOf(owned) === owner),
  ];
  return children.flatMap(node => {
    if (node instanceof Text) return node.data.trim() && isExposed(node) ? node : [];
    return isMereWrapper(node) ? ownedBy(node) : node;
  });
}
