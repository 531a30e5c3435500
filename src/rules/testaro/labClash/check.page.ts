import {labelsOf} from '../../../dom/label-index.page.js';
import {elementCheck} from '../../checks.page.js';

export default elementCheck({
  candidates: page =>
    page.select(
      ':is(button, select, textarea, input:not([type=hidden])):is([aria-label], [aria-labelledby])',
    ),
  judge: control =>
    control.matches('[aria-label][aria-labelledby]') || labelsOf(control).length > 0,
});
