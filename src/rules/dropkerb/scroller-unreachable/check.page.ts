import {focusedElement, referencesOf} from '../../../dom/elements.page.js';
import {isInert, isRendered, isTabbable, statedTabIndexOf} from '../../../dom/exposure.page.js';
import {flatNodesOf, nearest, someIn, styleOf} from '../../../dom/flat-tree.page.js';
import {roleOf} from '../../../dom/roles.page.js';
import {showsContent} from '../../../dom/visibility.page.js';
import {doubt, elementCheck} from '../../checks.page.js';
import type {DocumentCache} from '../../document-cache.page.js';

/** The roles of widgets whose items the arrow keys go through. */
const arrowed = /^(grid|listbox|menu|menubar|radiogroup|tablist|toolbar|tree|treegrid)$/;
const pointers = ['aria-activedescendant', 'aria-controls', 'aria-owns'];

const isArrowed = (node: Node): node is Element =>
  node instanceof Element && arrowed.test(roleOf(node) ?? '');
const widgetAround = nearest(isArrowed);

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

/** Chromium and Firefox make a tab stop of a scroller that has none in it, unless it opts out. */
function isStopInSomeBrowsers(node: Node): boolean {
  return node instanceof HTMLElement && !(statedTabIndexOf(node) < 0) && scrolls(node);
}

/** What tab stops work from afar, as a combobox does its list. */
function steeredIn(page: DocumentCache): Set<Element> {
  const stops = page.selectAll(pointers.map(name => `[${name}]`).join()).filter(isTabbable);
  return new Set(stops.flatMap(stop => pointers.flatMap(name => referencesOf(stop, name))));
}

function isReachedByArrows(widget: Element, page: DocumentCache): boolean {
  const steered = page.recall(steeredIn, page);
  const isSteered = (node: Node): boolean => steered.has(node as Element);
  return (
    someIn(widget, node => letsTabIn(node) || isSteered(node)) ||
    nearest(isSteered)(widget) !== null
  );
}

/** A script or a link within the page puts the focus there, after which the arrow keys scroll. */
function isGivenFocus(scroller: Element, page: DocumentCache): boolean {
  const fragments = page.selectAll('a[href^="#"]').map(link => link.getAttribute('href'));
  return someIn(
    scroller,
    node =>
      node === focusedElement() ||
      (node instanceof Element && node.id !== '' && fragments.includes(`#${node.id}`)),
  );
}

export default elementCheck({
  // Arrow keys scroll the page itself, and what is being edited.
  candidates: ':not(html, body, select, textarea, input, :read-write)',
  judge(element, page) {
    if (!(element instanceof HTMLElement && scrolls(element))) return false;
    if (isInert(element) || !showsContent(element) || someIn(element, letsTabIn)) return false;
    const widget = widgetAround(element) ?? [...flatNodesOf(element)].find(isArrowed);
    if (widget && isReachedByArrows(widget, page)) return false;
    if (someIn(element, isStopInSomeBrowsers)) {
      const what = 'The element scrolls, and only some browsers let Tab stop at it.';
      return {reasonID: 'browser', what};
    }
    if (isGivenFocus(element, page)) return false;
    const mayBeSteered = widget || page.recall(steeredIn, page).has(element);
    return !mayBeSteered || doubt('Can the keyboard bring all of its content into view?');
  },
});
