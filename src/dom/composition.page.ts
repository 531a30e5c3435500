// Where markup does not show all that the browser knows of an element.
import {relations} from '../model/element-facts.js';
import {flatNodesOf, flatParentOf} from './flat-tree.page.js';

/** A script that sets a relation by elements leaves its attribute empty. */
const reflected = relations.map(name => `[aria-${name}=""]`).join();
const wrappers = ':is(div, span):not([role])';
const items = 'li, dt, dd, [role]';

/** A script may have given it a role, states or a closed shadow tree, which no markup shows. */
export function isCustom(node: Node): node is HTMLElement {
  return node instanceof HTMLElement && node.localName.includes('-') && node.matches(':defined');
}

function isComponentPart(node: Element | Text): boolean {
  return isCustom(node) || node.assignedSlot !== null || node.getRootNode() !== document;
}

/** Whether a component or a script's reference may bear on its name, role, parent or children. */
export function isComposed(element: Element): boolean {
  if (element.matches(reflected)) return true;
  let parent = flatParentOf(element);
  while (parent?.matches(wrappers) && !isComponentPart(parent)) parent = flatParentOf(parent);
  if (parent && isComponentPart(parent)) return true;
  const enters = (inner: Element): boolean => isComponentPart(inner) || !inner.matches(items);
  for (const node of flatNodesOf(element, enters)) if (isComponentPart(node)) return true;
  return false;
}
