import {ancestorOf, renderedTextOf, textOf} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

export const linkUl = elementRule({
  id: 'linkUl',
  summary: 'A link among other text is not underlined.',
  severities: [1],
  wcag: ['1.4.1'],
  local: true,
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
