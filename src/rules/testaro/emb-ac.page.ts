import {ancestorOf} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

export const embAc = elementRule({
  id: 'embAc',
  summary: 'A link, button, input or list is inside a link or button.',
  severities: [2],
  wcag: ['4.1.2'],
  local: true,
  candidates: 'a, button, input, select',
  judge: control => ancestorOf(control, above => above.matches('a, button')) !== null,
});
