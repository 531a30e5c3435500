import {spacingCheck} from '../shared/spacing.page.js';

export default spacingCheck('letter-spacing', 0.12);
