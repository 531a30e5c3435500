import {elementCheck} from '../../checks.page.js';
import {delay, refreshing} from '../shared/document.page.js';

export default elementCheck({
  candidates: refreshing,
  judge: () => delay() > 0,
});
