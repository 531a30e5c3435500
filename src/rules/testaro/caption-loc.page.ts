import {isFirstChildOf} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

export const captionLoc = elementRule({
  id: 'captionLoc',
  summary: 'A caption is not the first child of a table.',
  severities: [3],
  wcag: ['1.3.1'],
  local: true,
  candidates: 'caption',
  judge: caption => !isFirstChildOf(caption, 'table'),
});
