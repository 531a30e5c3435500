import {pageElement} from '../../../dom/languages.page.js';
import {elementCheck} from '../../checks.page.js';
import {isNoPage} from '../shared/document.page.js';

export default elementCheck({
  candidates: ':root',
  judge: root =>
    pageElement() && document.contentType === 'text/html' && !root.getAttribute('lang')?.trim(),
  clears: isNoPage,
});
