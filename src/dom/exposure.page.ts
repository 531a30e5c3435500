// Whether assistive technologies and the keyboard can reach an element.
import {activeElement, rootOf} from './elements.page.js';
import {flatParentOf, nearest, styleOf} from './flat-tree.page.js';
import {memoizeBriefly} from './memoize.page.js';
import {isHiddenForModal} from './modals.page.js';

const neverRendered = `noscript, script, style, title, desc, metadata, defs, symbol, clipPath, marker,
  mask, pattern`;
const nativelyFocusable = `a[*|href], area[href], button, input:not([type=hidden i]), select, textarea,
  audio[controls], video[controls], [contenteditable]:read-write`;

export function isTrue(element: Element, attribute: string): boolean {
  return element.getAttribute(attribute)?.trim().toLowerCase() === 'true';
}

export function isSummary(element: Element): boolean {
  return element.matches('details > summary:first-of-type');
}

/** Whether the parent renders none of its children, or not this one. */
function isFoldedAway(node: Element | Text): boolean {
  const parent = flatParentOf(node);
  if (!parent) return false;
  if (parent.matches('details:not([open])')) return !(node instanceof Element && isSummary(node));
  if (parent.matches('object[data]') && node instanceof Element) {
    return !node.checkVisibility() && styleOf(node).display !== 'contents';
  }
  return parent.matches('iframe, audio, video') || styleOf(parent).contentVisibility === 'hidden';
}

const unrenderedAround = nearest(
  element =>
    // An element that no slot shows has no style at all.
    ['none', ''].includes(styleOf(element).display) ||
    element.matches(neverRendered) ||
    isFoldedAway(element),
);
const ariaHiddenAround = nearest(
  element => isTrue(element, 'aria-hidden') && !isHiddenForModal(element),
);
const lastinglyInertAround = nearest(
  element =>
    element.matches('dialog:modal') ||
    (element.hasAttribute('inert') && !isHiddenForModal(element)),
);
const inertOrModalAround = nearest(element => element.matches('[inert], dialog:modal'));
const modalAround = nearest(element => element.matches('dialog:modal'));

/** One in a shadow tree is found through the focus, which it holds. */
const hasModal = memoizeBriefly(
  (root: Document) =>
    (root.querySelector('dialog:modal') ?? modalAround(activeElement() ?? null)) !== null,
);

/** A modal dialog escapes what is inert around it. */
function isMarkedInert(element: Element | null): boolean {
  return inertOrModalAround(element)?.hasAttribute('inert') === true;
}

/** The images by the name of the map that they use. */
const mapUsersIn = memoizeBriefly(
  (root: Document | ShadowRoot) =>
    new Map(
      [...root.querySelectorAll('img[usemap]')]
        .filter(isRendered)
        .map(image => [image.getAttribute('usemap'), image]),
    ),
);

/** It takes part in the page, though perhaps off the screen. */
export function isRendered(node: Element | Text): boolean {
  if (node instanceof Text) {
    const parent = flatParentOf(node);
    return parent !== null && isRendered(parent) && !isFoldedAway(node);
  }
  if (node instanceof HTMLAreaElement) {
    const map = node.closest('map');
    return [map?.name, map?.id].some(name => name && mapUsersIn(rootOf(node)).has(`#${name}`));
  }
  return !unrenderedAround(node) && styleOf(node).visibility === 'visible';
}

/**
 * Not programmatically hidden. It is in the accessibility tree unless its role is `none`, or will be
 * once a modal dialog has closed.
 */
export function isExposed(node: Element | Text): boolean {
  const element = node instanceof Text ? flatParentOf(node) : node;
  return (
    isRendered(node) &&
    !ariaHiddenAround(element) &&
    !lastinglyInertAround(element)?.hasAttribute('inert')
  );
}

export function isInert(element: Element): boolean {
  return isMarkedInert(element) || (hasModal(document) && !modalAround(element));
}

/** NaN unless the attribute holds a number. */
export function statedTabIndexOf(element: Element): number {
  return Number.parseInt(element.getAttribute('tabindex') ?? '', 10);
}

/** By its markup alone. */
export function isFocusable(element: Element): boolean {
  if (element.matches(':disabled')) return false;
  return (
    !Number.isNaN(statedTabIndexOf(element)) ||
    element.matches(nativelyFocusable) ||
    isSummary(element)
  );
}

/** A selector that finds at least all that can take focus. */
export const mayTakeFocus = `${nativelyFocusable}, summary, [tabindex]`;

/** It is part of sequential focus navigation. */
export function isTabbable(element: Element): boolean {
  const isOptedOut = statedTabIndexOf(element) < 0;
  return isFocusable(element) && !isOptedOut && isRendered(element) && !isInert(element);
}
