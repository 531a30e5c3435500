import {hasText} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';
import {isPainted} from './shared/painted.page.js';

const leastSize = 11;

export const miniText = elementRule({
  id: 'miniText',
  summary: `Text is smaller than ${leastSize} px.`,
  severities: [2],
  wcag: ['1.4.4'],
  local: true,
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, ({fontSize}) => Number.parseFloat(fontSize) < leastSize) &&
    !element.matches('script, style') &&
    isPainted(element) &&
    hasText(element),
});
