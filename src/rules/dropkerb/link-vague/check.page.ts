import {elementCheck} from '../../checks.page.js';
import {linksOf, saysNothing} from '../shared/links.page.js';

export default elementCheck({
  candidates: linksOf,
  judge: saysNothing,
});
