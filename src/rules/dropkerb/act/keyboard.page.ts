// Content that the Tab key cannot reach.

import {
  isInert,
  isRendered,
  isTabbable,
  mayTakeFocus,
  statedTabIndexOf,
} from '../../../dom/exposure.page.js';
import {someIn, styleOf} from '../../../dom/flat-tree.page.js';
import {isInSight, showsContent} from '../../../dom/visibility.page.js';
import {allElements} from '../../../dom/walk.page.js';
import {actRule, doubt, everywhere} from './act-rule.page.js';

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

function keepsTabOut(frame: Element): frame is HTMLIFrameElement {
  return (
    statedTabIndexOf(frame) < 0 &&
    Math.min(frame.clientWidth, frame.clientHeight) > 1 &&
    !isInert(frame) &&
    isInSight(frame)
  );
}

/** The frame's elements belong to another realm, so only their own methods can tell of them. */
function holdsTabStop(content: Document): boolean {
  return allElements(content).some(
    element =>
      element.matches(mayTakeFocus) &&
      !(statedTabIndexOf(element) < 0 || element.matches(':disabled, [inert], [inert] *')) &&
      element.checkVisibility({opacityProperty: true, visibilityProperty: true}),
  );
}

export const keyboardRules = [
  actRule({
    id: 'scroller-unreachable',
    summary: 'The element scrolls, and neither it nor anything in it can be reached with Tab.',
    wcag: ['2.1.1', '2.1.3'],
    slow: true,
    // Arrow keys scroll the page itself, what is being edited, and a combobox's list from its field.
    candidates: ':not(html, body, select, textarea, input, :read-write, [role=listbox])',
    judge: element =>
      element instanceof HTMLElement &&
      scrolls(element) &&
      !isInert(element) &&
      showsContent(element) &&
      !someIn(element, letsTabIn),
  }),
  actRule({
    id: 'frame-unreachable',
    summary: 'The frame holds something that takes focus, and its negative tabindex keeps Tab out.',
    wcag: ['2.1.1'],
    // axe blames the document inside the frame.
    candidates: page =>
      everywhere(page, 'iframe[tabindex]').flatMap(frame =>
        [frame, (frame as HTMLIFrameElement).contentDocument?.documentElement ?? []].flat(),
      ),
    clears({ownerDocument}) {
      const frame = ownerDocument !== document && ownerDocument.defaultView?.frameElement;
      return frame ? !keepsTabOut(frame) : false;
    },
    judge(frame) {
      if (frame.ownerDocument !== document || !keepsTabOut(frame)) return false;
      return frame.contentDocument
        ? holdsTabStop(frame.contentDocument)
        : doubt(
            'Tab is kept out of this frame from another origin. Does it hold links or controls?',
          );
    },
  }),
];
