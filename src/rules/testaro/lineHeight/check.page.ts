import {hasText} from '../../../dom/elements.page.js';
import {elementCheck} from '../../checks.page.js';

/** 1.5, less what rounding may take. */
const leastRatio = 1.495;

export default elementCheck({
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, isTight) &&
    [...element.childNodes].some(node => node instanceof Text && hasText(node)),
});

/** `normal` is no number, and so never too little. */
function isTight(style: CSSStyleDeclaration): boolean {
  return Number.parseFloat(style.lineHeight) < leastRatio * Number.parseFloat(style.fontSize);
}
