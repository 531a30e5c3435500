import {collapseWhitespace} from '../model/text.js';

export const headings = 'h1, h2, h3, h4, h5, h6';

/** The parent element, or the host of the shadow tree that the node is at the top of. */
export function parentElementOf(node: Node): Element | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The nearest ancestor that fits, also beyond a shadow root. */
export function ancestorOf(node: Node, fits: (ancestor: Element) => boolean): Element | null {
  let ancestor = parentElementOf(node);
  while (ancestor && !fits(ancestor)) ancestor = parentElementOf(ancestor);
  return ancestor;
}

export function childrenOf(element: Element): Element[] {
  return [...element.children];
}

export function isFirstChildOf(element: Element, parentTag: string): boolean {
  return element.parentElement?.localName === parentTag && !element.previousElementSibling;
}

/** The document or shadow root in which the element's IDs are looked up, also once it is removed. */
export function rootOf(element: Node): Document | ShadowRoot {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? root : document;
}

/** The document's, or the one in its open shadow trees. */
export function activeElement(): Element | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element ?? undefined;
}

/** Nothing if the focus has left the page. */
export function focusedElement(): HTMLElement | undefined {
  const active = activeElement();
  return active === document.body ? undefined : (active as HTMLElement | undefined);
}

export function hasText(node: Node): boolean {
  return /\S/.test(node.textContent ?? '');
}

export function textOf(node: Node): string {
  return collapseWhitespace(node.textContent ?? '');
}

export function renderedTextOf(element: Element): string {
  return element instanceof HTMLElement ? collapseWhitespace(element.innerText) : textOf(element);
}

export function tokensOf(element: Element, attribute: string): string[] {
  return element.getAttribute(attribute)?.match(/\S+/g) ?? [];
}

export function ariaAttributesOf(element: Element): string[] {
  return element.getAttributeNames().filter(name => name.startsWith('aria-'));
}

/** The elements that an attribute names by their IDs. */
export function referencesOf(element: Element, attribute: string): Element[] {
  return tokensOf(element, attribute).flatMap(id => rootOf(element).getElementById(id) ?? []);
}

export function tabIndexOf(element: Element): number {
  return (element as HTMLElement).tabIndex ?? -1;
}

export function levelOf(heading: Element): number {
  return Number(heading.localName[1]);
}
