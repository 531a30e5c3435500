import {isKindOf} from '../../../model/aria.js';
import {nameCheck} from '../shared/names.page.js';

export default nameCheck('a, area, [role]', (_, role) => isKindOf(role, 'link'));
