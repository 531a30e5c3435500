import {pageElement} from '../../../dom/languages.page.js';
import {elementCheck} from '../../checks.page.js';
import {isNoPage} from '../shared/document.page.js';

export default elementCheck({
  candidates: ':root',
  judge: () => pageElement() && !document.title.trim(),
  clears: isNoPage,
});
