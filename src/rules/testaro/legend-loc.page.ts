import {isFirstChildOf} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

export const legendLoc = elementRule({
  id: 'legendLoc',
  summary: 'A legend is not the first child of a fieldset.',
  severities: [3],
  wcag: ['1.3.1'],
  local: true,
  candidates: 'legend',
  judge: legend => !isFirstChildOf(legend, 'fieldset'),
});
