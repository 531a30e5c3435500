import {isInert, isRendered, isTabbable, statedTabIndexOf} from '../../../dom/exposure.page.js';
import {someIn, styleOf} from '../../../dom/flat-tree.page.js';
import {showsContent} from '../../../dom/visibility.page.js';
import {elementCheck} from '../../checks.page.js';

/** Scrolling that shows more than padding. */
function scrolls(element: Element): boolean {
  const style = styleOf(element);
  const exceeds = (distance: number, ...paddings: string[]): boolean =>
    distance > Math.max(1, ...paddings.map(Number.parseFloat));
  return (
    (/auto|scroll/.test(style.overflowX) &&
      exceeds(element.scrollWidth - element.clientWidth, style.paddingLeft, style.paddingRight)) ||
    (/auto|scroll/.test(style.overflowY) &&
      exceeds(element.scrollHeight - element.clientHeight, style.paddingTop, style.paddingBottom))
  );
}

function letsTabIn(node: Node): boolean {
  if (node instanceof HTMLIFrameElement) return isRendered(node) && !(statedTabIndexOf(node) < 0);
  return node instanceof Element && isTabbable(node);
}

export default elementCheck({
  // Arrow keys scroll the page itself, what is being edited, and a combobox's list from its field.
  candidates: ':not(html, body, select, textarea, input, :read-write, [role=listbox])',
  judge: element =>
    element instanceof HTMLElement &&
    scrolls(element) &&
    !isInert(element) &&
    showsContent(element) &&
    !someIn(element, letsTabIn),
});
