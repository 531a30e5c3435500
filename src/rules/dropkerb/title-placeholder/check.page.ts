import {elementCheck} from '../../checks.page.js';
import {wholePage} from '../shared/document.page.js';

const templateTitle =
  /^(untitled( document| page)?|(new )?document|new page( \d+)?|insert title here|(create )?(react|vite|next) app|vite \+ \w+( \+ ts)?|undefined|\[object object\])$/i;

export default elementCheck({
  candidates: wholePage,
  judge: () => templateTitle.test(document.title),
});
