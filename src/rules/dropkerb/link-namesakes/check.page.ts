import {doubt, elementCheck} from '../../checks.page.js';
import {linksOf, namesakesAmong} from '../shared/links.page.js';

export default elementCheck({
  candidates: page => namesakesAmong(linksOf(page)),
  judge: () => doubt('Another link with this name leads elsewhere. Do they serve one purpose?'),
});
