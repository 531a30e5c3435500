import {elementRule} from '../rule.page.js';

export const hr = elementRule({
  id: 'hr',
  summary: 'An hr element divides the content.',
  severities: [0],
  wcag: ['1.3.1'],
  local: true,
  candidates: 'hr',
});
