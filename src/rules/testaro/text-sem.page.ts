import {hasText} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';
import {isPainted} from './shared/painted.page.js';

export const textSem = elementRule({
  id: 'textSem',
  summary: 'Text is marked up with i, b or small, which say little of its meaning.',
  severities: [0],
  wcag: ['1.3.1'],
  local: true,
  candidates: 'i, b, small',
  judge: element => hasText(element) && isPainted(element),
});
