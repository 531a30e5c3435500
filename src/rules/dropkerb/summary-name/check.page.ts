import {isSummary} from '../../../dom/exposure.page.js';
import {nameCheck} from '../shared/names.page.js';

export default nameCheck('summary', (element, role) => !role && isSummary(element));
