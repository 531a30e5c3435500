import {hasText} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

export const pseudoP = elementRule({
  id: 'pseudoP',
  summary: 'Two br elements in a row stand in for a paragraph.',
  severities: [0],
  wcag: ['1.3.1'],
  local: true,
  candidates: 'br + br',
  judge({previousSibling: before}) {
    const neighbour = before instanceof Text && !hasText(before) ? before.previousSibling : before;
    return neighbour instanceof HTMLBRElement;
  },
});
