import {headings} from '../../../dom/elements.page.js';
import {named, reviewCheck} from '../shared/review.page.js';

export default reviewCheck(named(`${headings}, [role=heading]`));
