import {elementCheck} from '../../checks.page.js';

export default elementCheck({
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, ({textTransform}) => textTransform === 'uppercase') &&
    !element.matches('style, script, svg'),
});
