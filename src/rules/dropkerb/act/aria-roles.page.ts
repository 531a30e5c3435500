// Roles: that they exist, and stand where they belong.

import {ariaRoles} from '../../../dom/aria.page.js';
import {referencesOf, textOf, tokensOf} from '../../../dom/elements.page.js';
import {isExposed, isTabbable, isTrue, mayTakeFocus} from '../../../dom/exposure.page.js';
import {flatChildrenOf, flatParentOf, nearest, someIn} from '../../../dom/flat-tree.page.js';
import {mayHideRole, ownedBy, ownerOf} from '../../../dom/ownership.page.js';
import {
  explicitRoleOf,
  implicitRoleOf,
  isIncluded,
  isMarkedDecorative,
  roleOf,
} from '../../../dom/roles.page.js';
import {actRule, doubt, everywhere} from './act-rule.page.js';

/** What may stand among the items that a role requires. */
const companions: Partial<Record<string, string[]>> = {
  menu: ['separator', 'menu'],
  menubar: ['separator', 'menu'],
  listbox: ['separator'],
  tree: ['group'],
  table: ['caption'],
  grid: ['caption'],
  treegrid: ['caption'],
};

/** Where aria-query differs from WAI-ARIA. */
const correctedContexts: Partial<Record<string, string[]>> = {
  caption: ['figure', 'grid', 'table', 'treegrid'],
  option: ['listbox', 'group'],
  rowheader: ['row'],
};

/** Labels and text belong among the items of these roles. */
const looseItems: Partial<Record<string, string>> = {feed: 'article', radiogroup: 'radio'};

const busyAround = nearest(element => isTrue(element, 'aria-busy'));
const leafAround = nearest(
  element => ariaRoles.get(roleOf(element) ?? '')?.childrenPresentational === true,
);

function contextsOf(role: string): string[] {
  if (role.startsWith('doc-')) return [];
  return correctedContexts[role] ?? ariaRoles.get(role)?.requireContextRole ?? [];
}

/** The first thing that the element owns, also through groups, and that its role has no place for. */
function strayIn(owner: Element, role: string): Element | Text | undefined {
  const patterns = ariaRoles.get(role)?.requiredOwnedElements ?? [];
  const allowed = [...patterns.flat(), ...(companions[role] ?? [])];
  const label = referencesOf(owner, 'aria-labelledby').map(textOf).join(' ');
  return ownedBy(owner).find(node => {
    // A group may show its own label.
    if (node instanceof Text) return !label.includes(textOf(node));
    const own = roleOf(node) ?? 'generic';
    return !allowed.includes(own) || (own === 'group' && strayIn(node, role));
  });
}

/** HTML is stricter than browsers are: a list holds its items with nothing around them. */
function wrapperIn(list: Element): Element | undefined {
  if (!list.matches('ul, ol') || explicitRoleOf(list)) return undefined;
  return flatChildrenOf(list).find(
    (node): node is Element =>
      node instanceof Element && isExposed(node) && roleOf(node) === 'generic',
  );
}

export const ariaRoleRules = [
  actRule({
    id: 'role-unknown',
    summary: 'No word of the role attribute is a role.',
    wcag: ['4.1.2'],
    slow: true,
    candidates: '[role]',
    judge(element) {
      const tokens = tokensOf(element, 'role');
      if (tokens.length === 0 || explicitRoleOf(element) || !isExposed(element)) return false;
      return !tokens.includes('text') || doubt('Only WebKit knows the role text.');
    },
  }),
  actRule({
    id: 'role-context',
    summary: 'The element is not owned by a role that its own role requires.',
    wcag: ['1.3.1'],
    slow: true,
    candidates: '[role]',
    judge(element) {
      const role = explicitRoleOf(element) ?? '';
      const contexts = contextsOf(role);
      if (contexts.length === 0 || role === implicitRoleOf(element) || !isIncluded(element))
        return false;
      const owner = ownerOf(element);
      if (owner && contexts.includes(roleOf(owner) ?? '')) return false;
      const what = `The role ${role} must be owned by one of: ${contexts.join(', ')}.`;
      return mayHideRole(flatParentOf(element), owner && flatParentOf(owner)) ? doubt(what) : what;
    },
  }),
  actRule({
    id: 'role-children',
    summary: 'The element owns something that its role has no place for.',
    wcag: ['1.3.1'],
    slow: true,
    candidates: 'ul, ol, menu, select, table, thead, tbody, tfoot, tr, [role]',
    judge(element) {
      const role = roleOf(element) ?? '';
      if (role.startsWith('doc-') || !ariaRoles.get(role)?.requiredOwnedElements.length)
        return false;
      if (!isIncluded(element) || busyAround(element)) return false;
      const item = looseItems[role];
      if (item && someIn(element, node => node instanceof Element && roleOf(node) === item))
        return false;
      const stray = strayIn(element, role) ?? wrapperIn(element);
      if (!stray) return false;
      const what = `The ${role} owns ${stray instanceof Text ? 'bare text' : `a ${roleOf(stray) ?? stray.localName} element`}.`;
      return item || mayHideRole(stray, element) ? doubt(what) : what;
    },
  }),
  actRule({
    id: 'role-leaf',
    summary: "The element's role hides its children, and one of them takes focus.",
    wcag: ['4.1.2'],
    slow: true,
    candidates(page) {
      const stops = everywhere(page, mayTakeFocus).filter(isTabbable);
      return [...new Set(stops.flatMap(stop => leafAround(flatParentOf(stop)) ?? []))];
    },
    judge: () => true,
  }),
  actRule({
    id: 'decoration-exposed',
    summary: 'The element is marked as decorative, but takes focus or has a global ARIA attribute.',
    slow: true,
    candidates: 'img, [role]',
    judge: element => isMarkedDecorative(element) && isIncluded(element),
  }),
];
