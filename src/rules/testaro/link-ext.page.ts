import {elementRule} from '../rule.page.js';

export const linkExt = elementRule({
  id: 'linkExt',
  summary: 'A link opens a new window or tab.',
  severities: [0],
  wcag: ['3.2.5'],
  local: true,
  candidates: 'a[target=_blank]',
});
