import {focusedElement, referencesOf, rootOf} from '../../dom/elements.page.js';
import {onRedraw, present} from '../../dom/redraws.page.js';

/** The item that a widget treats as focused: its active descendant, if it keeps one. */
export function activeItemOf(widget: Element): Element | undefined {
  return referencesOf(widget, 'aria-activedescendant')[0] ?? focusedElement();
}

/** Focuses as the keyboard would, but without scrolling. */
export function focusQuietly(element: Element): void {
  (element as HTMLElement).focus({preventScroll: true, focusVisible: true} as FocusOptions);
}

/** A page that redraws an element whenever it gets the focus would otherwise never get a rest. */
const mostRefocusings = 20;

/** Passes the focus to each element that is drawn in this one's place, until the result is called. */
export function holdFocus(element: Element): () => void {
  let holder = element;
  let refocusings = 0;
  return onRedraw([document, rootOf(element)], () => {
    const successor = present(element);
    if (!successor || successor === holder || refocusings >= mostRefocusings) return;
    holder = successor;
    if (refocusings++ === 0)
      requestAnimationFrame(() => {
        refocusings = 0;
      });
    if (!focusedElement()) focusQuietly(successor);
  });
}
