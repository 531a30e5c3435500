import {spacingCheck} from '../shared/spacing.page.js';

export default spacingCheck('line-height', 1.5);
