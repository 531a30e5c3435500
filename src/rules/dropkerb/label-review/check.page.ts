import {labelsOf} from '../../../dom/label-index.page.js';
import {named, reviewCheck} from '../shared/review.page.js';

export default reviewCheck(page =>
  named('input, select, textarea')(page).filter(
    field => labelsOf(field).length > 0 || field.hasAttribute('aria-labelledby'),
  ),
);
