import {tabIndexOf} from '../../../dom/elements.page.js';
import {elementCheck} from '../../checks.page.js';
import type {DocumentCache} from '../../document-cache.page.js';
import {isPainted} from '../shared/painted.page.js';

const operableRoles = new Set(
  `button checkbox combobox composite grid gridcell input link listbox menu menubar menuitem
  menuitemcheckbox option radio radiogroup scrollbar searchbox select slider spinbutton switch tab
  tablist textbox tree treegrid treeitem widget`.split(/\s+/),
);
const operableElements = 'a, button, iframe, input, option, select, summary, textarea, [onclick]';

export default elementCheck<Element, [withOnclick: number[]]>({
  candidates: page => page.bodyAndElements,
  judge(element, page, [withOnclick]) {
    const isOperable =
      looksOperable(element, page) || page.recall(clickHandlerOwners, withOnclick).has(element);
    const isFocusable = tabIndexOf(element) === 0;
    if (isFocusable === isOperable || !isPainted(element)) return false;
    return isFocusable
      ? {severity: 2, what: 'The element is in the tab order, but is not operable.'}
      : {severity: 3, what: 'The element is operable, but its tabindex is not 0.'};
  },
});

function looksOperable(element: Element, page: DocumentCache): boolean {
  return (
    element.matches(operableElements) ||
    operableRoles.has(element.getAttribute('role') ?? '') ||
    (element.localName !== 'label' && page.isOutermost(element, ({cursor}) => cursor === 'pointer'))
  );
}

/** The elements whose `onclick` property is set. Node finds them, as only the page's world can. */
function clickHandlerOwners(positions: number[]): Set<Element | undefined> {
  const elements = positions.length > 0 ? document.querySelectorAll('*') : [];
  return new Set(positions.map(position => elements[position]));
}
