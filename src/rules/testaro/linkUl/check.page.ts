import {ancestorOf, renderedTextOf, textOf} from '../../../dom/elements.page.js';
import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({
  candidates: 'a',
  judge(link, page) {
    const {display, textDecorationLine} = page.style(link);
    if (display !== 'inline' || textDecorationLine.includes('underline')) return false;
    const block = ancestorOf(link, above => page.style(above).display !== 'inline');
    return (
      block !== null &&
      [textOf, renderedTextOf].every(read => page.recall(read, block) !== read(link))
    );
  },
});
