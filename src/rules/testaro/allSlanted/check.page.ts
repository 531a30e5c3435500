import {elementCheck} from '../../checks.page.js';

const longText = 40;

export default elementCheck({
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, ({fontStyle}) => /^(italic|oblique)/.test(fontStyle)) &&
    !element.matches('style, script, svg') &&
    (element.textContent ?? '').length >= longText,
});
