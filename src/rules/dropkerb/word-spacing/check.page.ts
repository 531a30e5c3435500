import {spacingCheck} from '../shared/spacing.page.js';

export default spacingCheck('word-spacing', 0.16);
