import {elementRule} from '../rule.page.js';

export const optRoleSel = elementRule({
  id: 'optRoleSel',
  summary: 'An element with the option role has no aria-selected.',
  severities: [1],
  wcag: ['4.1.2'],
  local: true,
  candidates: '[role=option]:not([aria-selected])',
});
