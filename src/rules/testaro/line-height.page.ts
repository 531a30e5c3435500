import {hasText} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

/** 1.5, less what rounding may take. */
const leastRatio = 1.495;

export const lineHeight = elementRule({
  id: 'lineHeight',
  summary: 'The line height is less than 1.5 times the font size.',
  severities: [1],
  wcag: ['1.4.8'],
  local: true,
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, isTight) &&
    [...element.childNodes].some(node => node instanceof Text && hasText(node)),
});

/** `normal` is no number, and so never too little. */
function isTight(style: CSSStyleDeclaration): boolean {
  return Number.parseFloat(style.lineHeight) < leastRatio * Number.parseFloat(style.fontSize);
}
