import {referencesOf} from '../elements.js';

/** The element that has focus, also inside open shadow trees. */
export function focusedElement(): HTMLElement | undefined {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active && active !== document.body ? (active as HTMLElement) : undefined;
}

/** The item that a widget treats as focused: its active descendant, if it keeps one. */
export function activeItemOf(widget: Element): Element | undefined {
  return referencesOf(widget, 'aria-activedescendant')[0] ?? focusedElement();
}

/** Focuses as the keyboard would, but without scrolling. */
export function focusQuietly(element: Element): void {
  (element as HTMLElement).focus({preventScroll: true, focusVisible: true} as FocusOptions);
}
