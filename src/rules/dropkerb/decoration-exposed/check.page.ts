import {isIncluded, isMarkedDecorative} from '../../../dom/roles.page.js';
import {elementCheck} from '../../checks.page.js';

export default elementCheck({
  candidates: 'img, [role]',
  judge: element => isMarkedDecorative(element) && isIncluded(element),
});
