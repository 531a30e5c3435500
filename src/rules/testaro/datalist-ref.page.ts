import {rootOf} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

export const datalistRef = elementRule({
  id: 'datalistRef',
  summary: "An input's list attribute names no datalist.",
  severities: [3],
  wcag: ['1.3.1'],
  local: true,
  candidates: 'input[list]',
  judge: input =>
    rootOf(input).getElementById(input.getAttribute('list') ?? '')?.localName !== 'datalist',
});
