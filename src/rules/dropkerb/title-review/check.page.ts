import {wholePage} from '../shared/document.page.js';
import {reviewCheck} from '../shared/review.page.js';

export default reviewCheck(() => wholePage().filter(() => document.title));
