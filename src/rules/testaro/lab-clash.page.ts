import type {Reading} from '../reading.page.js';
import {elementRule} from '../rule.page.js';

export const labClash = elementRule({
  id: 'labClash',
  summary: 'A control has two or more of aria-label, aria-labelledby and a label element.',
  severities: [2],
  wcag: ['2.5.3', '4.1.2'],
  candidates:
    ':is(button, select, textarea, input:not([type=hidden])):is([aria-label], [aria-labelledby])',
  judge: (control, page) =>
    control.matches('[aria-label][aria-labelledby]') ||
    page.recall(labelledControls, page).has(control),
});

/** Asking each control for its `labels` would search the whole document each time. */
function labelledControls(page: Reading): Set<Element | null> {
  return new Set(page.select<HTMLLabelElement>('label').map(({control}) => control));
}
