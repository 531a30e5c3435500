import {elementRule} from '../rule.page.js';

export const zIndex = elementRule({
  id: 'zIndex',
  summary: 'An element has a z-index other than auto or 0.',
  severities: [0],
  local: true,
  candidates: page => page.bodyAndElements,
  judge: (element, page) => !['auto', '0', ''].includes(page.style(element).zIndex),
});
