import {labelsOf} from '../../dom/label-index.page.js';
import {elementRule} from '../rule.page.js';

export const labClash = elementRule({
  id: 'labClash',
  summary: 'A control has two or more of aria-label, aria-labelledby and a label element.',
  severities: [2],
  wcag: ['2.5.3', '4.1.2'],
  candidates:
    ':is(button, select, textarea, input:not([type=hidden])):is([aria-label], [aria-labelledby])',
  judge: control =>
    control.matches('[aria-label][aria-labelledby]') || labelsOf(control).length > 0,
});
