import {ariaAttributesOf} from '../../../dom/elements.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import {ariaAttributes, ariaRoles, globalAttributes} from '../../../model/aria.js';
import {elementCheck} from '../../checks.page.js';
import {ariaUsers, listing} from '../shared/aria-attributes.page.js';

/** The role whose attributes "ARIA in HTML" allows on elements that have none. */
const borrowedRoles = Object.entries({
  'audio, video': 'application',
  'input:not([type=color i]), [contenteditable]:read-write': 'textbox',
  summary: 'button',
});

function unsupportedOn(element: Element): string[] {
  const role = roleOf(element) ?? 'generic';
  // A custom element may have a role that no markup shows.
  if (role === 'generic' && element.localName.includes('-')) return [];
  const borrowed = role === 'generic' && borrowedRoles.find(([tags]) => element.matches(tags))?.[1];
  const props = ariaRoles.get(borrowed || role)?.props;
  if (!props) return [];
  return ariaAttributesOf(element).filter(
    name => ariaAttributes.get(name) && !globalAttributes.has(name) && !(name in props),
  );
}

export default elementCheck({
  candidates: ariaUsers,
  judge: element =>
    isIncluded(element) && listing('Its role does not support', unsupportedOn(element)),
});
