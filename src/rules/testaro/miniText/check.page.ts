import {hasText} from '../../../dom/elements.page.js';
import {elementCheck} from '../../checks.page.js';
import {isPainted} from '../shared/painted.page.js';

const leastSize = 11;

export default elementCheck({
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, ({fontSize}) => Number.parseFloat(fontSize) < leastSize) &&
    !element.matches('script, style') &&
    isPainted(element) &&
    hasText(element),
});
