import {elementRule} from '../rule.page.js';

export const linkOldAtt = elementRule({
  id: 'linkOldAtt',
  summary: 'A link has one of the obsolete attributes charset, coords, name, rev and shape.',
  severities: [1],
  local: true,
  candidates: 'a:is([charset], [coords], [name], [rev], [shape])',
});
