import {hasText} from '../../../dom/elements.page.js';
import {bodyCheck} from '../shared/body-check.page.js';
import {isPainted} from '../shared/painted.page.js';

export default bodyCheck({
  candidates: 'i, b, small',
  judge: element => hasText(element) && isPainted(element),
});
