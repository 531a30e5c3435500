import {doubt, elementCheck} from '../../checks.page.js';
import {wholePage} from '../shared/document.page.js';
import {standingOn, type WordList} from '../shared/english.page.js';

/** What tools and scripts write, in any language. */
const machineMade =
  /^((Create )?(React|Vite|Next) App|Vite \+ \w+( \+ TS)?|undefined|\[object Object\])$/;
const placeholders: WordList = {
  certain: /^(untitled (document|page)|document|new page \d+|insert title here)$/i,
  suspect: /^(untitled|new (document|page))$/i,
};

export default elementCheck({
  candidates: wholePage,
  judge(root) {
    const {title} = document;
    const standing = machineMade.test(title) ? 'certain' : standingOn(placeholders, title, root);
    if (standing !== 'suspect') return standing === 'certain';
    return doubt(`Does "${title}" say what the page is about, or is it left from a template?`);
  },
});
