import {tokensOf} from '../../../dom/elements.page.js';
import {isExposed} from '../../../dom/exposure.page.js';
import {explicitRoleOf} from '../../../dom/roles.page.js';
import {doubt, elementCheck} from '../../checks.page.js';

export default elementCheck({
  candidates: '[role]',
  judge(element) {
    const tokens = tokensOf(element, 'role');
    if (tokens.length === 0 || explicitRoleOf(element) || !isExposed(element)) return false;
    return !tokens.includes('text') || doubt('Only WebKit knows the role text.');
  },
});
