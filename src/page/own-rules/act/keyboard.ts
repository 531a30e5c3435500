// Content that the Tab key cannot reach.
import {isInert, isTabbable, mayTakeFocus, statedTabIndexOf} from '../glossary/exposure.js';
import {someIn, styleOf} from '../glossary/flat-tree.js';
import {isInSight, showsContent} from '../glossary/visibility.js';
import {actRule} from './act-rule.js';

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

/** The frame's elements belong to another realm, so only their own methods can tell of them. */
function holdsTabStop({contentDocument}: HTMLIFrameElement): boolean {
  return [...(contentDocument?.querySelectorAll(mayTakeFocus) ?? [])].some(
    element =>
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
    // Arrow keys scroll the page itself, and a combobox's list from its field.
    candidates: ':not(html, body, select, textarea, input, [role=listbox])',
    judge: element =>
      element instanceof HTMLElement &&
      scrolls(element) &&
      !isInert(element) &&
      showsContent(element) &&
      !someIn(
        element,
        node => node instanceof Element && (isTabbable(node) || node.matches('iframe')),
      ),
  }),
  actRule({
    id: 'frame-unreachable',
    summary: 'The frame holds something that takes focus, and its negative tabindex keeps Tab out.',
    wcag: ['2.1.1'],
    slow: true,
    candidates: 'iframe[tabindex]',
    judge: frame =>
      frame instanceof HTMLIFrameElement &&
      statedTabIndexOf(frame) < 0 &&
      Math.min(frame.clientWidth, frame.clientHeight) > 1 &&
      !isInert(frame) &&
      isInSight(frame) &&
      holdsTabStop(frame),
  }),
];
