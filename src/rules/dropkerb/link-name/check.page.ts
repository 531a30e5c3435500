import {isKindOf} from '../../../dom/aria.page.js';
import {nameCheck} from '../shared/names.page.js';

export default nameCheck('a, area, [role]', (_, role) => isKindOf(role, 'link'));
