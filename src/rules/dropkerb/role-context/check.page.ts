import {ariaRoles} from '../../../dom/aria.page.js';
import {flatParentOf} from '../../../dom/flat-tree.page.js';
import {mayHideRole, ownerOf} from '../../../dom/ownership.page.js';
import {explicitRoleOf, implicitRoleOf, isIncluded, roleOf} from '../../../dom/roles.page.js';
import {doubt, elementCheck} from '../../checks.page.js';

/** Where aria-query differs from WAI-ARIA. */
const correctedContexts: Partial<Record<string, string[]>> = {
  caption: ['figure', 'grid', 'table', 'treegrid'],
  option: ['listbox', 'group'],
  rowheader: ['row'],
};

function contextsOf(role: string): string[] {
  if (role.startsWith('doc-')) return [];
  return correctedContexts[role] ?? ariaRoles.get(role)?.requireContextRole ?? [];
}

export default elementCheck({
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
});
