import {named, reviewCheck} from '../shared/review.page.js';

export default reviewCheck(named('img, svg, canvas, [role=img]'));
