import {nameWithoutPlaceholder} from '../../dom/names.page.js';
import {elementRule} from '../rule.page.js';

export const phOnly = elementRule({
  id: 'phOnly',
  summary: 'An input has a placeholder and no accessible name.',
  severities: [2],
  wcag: ['3.3.2', '4.1.2'],
  local: true,
  candidates: 'input[placeholder]',
  judge: input => nameWithoutPlaceholder(input) === '',
});
