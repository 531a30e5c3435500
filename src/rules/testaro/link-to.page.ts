import {elementRule} from '../rule.page.js';
import {isPainted} from './shared/painted.page.js';

export const linkTo = elementRule({
  id: 'linkTo',
  summary: 'A visible a element has no href.',
  severities: [2],
  wcag: ['2.1.1', '4.1.2'],
  local: true,
  candidates: 'a:not([href])',
  judge: isPainted,
});
