import {elementCheck} from '../../checks.page.js';

export default elementCheck({
  candidates: page => page.bodyAndElements,
  judge: (element, page) => !['auto', '0', ''].includes(page.style(element).zIndex),
});
