import {elementRule} from '../rule.page.js';

export const titledEl = elementRule({
  id: 'titledEl',
  summary: 'An element has a title attribute, which keyboard and touch users do not see.',
  severities: [0],
  local: true,
  candidates: '[title]:not(iframe, link, style)',
});
