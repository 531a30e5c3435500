import {linksOf} from '../shared/links.page.js';
import {reviewCheck} from '../shared/review.page.js';

export default reviewCheck(linksOf);
