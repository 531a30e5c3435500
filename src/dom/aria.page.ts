// What WAI-ARIA says of roles and attributes. The package's index would also build tables that we
// do not need, in every page.
import attributesModule from 'aria-query/lib/ariaPropsMap.js';
import rolesModule from 'aria-query/lib/rolesMap.js';

export const ariaRoles = rolesModule.default;
export const ariaAttributes = attributesModule.default;

/** Roles that WAI-ARIA 1.3 adds, and that browsers know already. */
export const newerRoles = ['comment', 'suggestion', 'sectionheader', 'sectionfooter'];

export const globalAttributes = new Set([
  ...Object.keys(ariaRoles.get('roletype')?.props ?? {}),
  // Deprecated as global ones, but still allowed everywhere.
  ...['aria-disabled', 'aria-errormessage', 'aria-haspopup', 'aria-invalid'],
  ...['aria-braillelabel', 'aria-brailleroledescription', 'aria-description'],
]);

export function ariaAttributesOf(element: Element): string[] {
  return element.getAttributeNames().filter(name => name.startsWith('aria-'));
}

/** Whether a role is of a kind, or inherits from it. */
export function isKindOf(role: string | undefined, kind: string): boolean {
  const lineages = ariaRoles.get(role ?? '')?.superClass ?? [];
  return role === kind || lineages.some(lineage => lineage.some(above => above === kind));
}
