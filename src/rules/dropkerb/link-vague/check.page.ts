import {nameOf} from '../../../dom/names.page.js';
import {doubt, elementCheck} from '../../checks.page.js';
import {linksOf, vaguenessOf} from '../shared/links.page.js';

export default elementCheck({
  candidates: linksOf,
  judge(link) {
    const vagueness = vaguenessOf(link);
    if (vagueness !== 'suspect') return vagueness === 'certain';
    return doubt(`Does "${nameOf(link)}", read by itself, say where the link leads?`);
  },
});
