// A form's controls shadow its methods by name, so these call the prototype's.

export function matches(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

/** An element's classes and id, and its tag if that is a custom one, in lower case. */
export function namesOf(element: Element): string {
  const names = ['class', 'id'].map(name => Element.prototype.getAttribute.call(element, name));
  const tag = String(element.localName);
  return [...names, tag.includes('-') ? tag : ''].join(' ').toLowerCase();
}

/** Also true of a slot or another element with no box of its own, whose children may show. */
export function isShown(element: Element): boolean {
  return (
    Element.prototype.checkVisibility.call(element, {visibilityProperty: true}) ||
    getComputedStyle(element).display === 'contents'
  );
}

export function firstShown(selector: string, root: ParentNode = document): Element | undefined {
  return [...root.querySelectorAll(selector)].find(isShown);
}

/** How much of the viewport an element covers, from 0 to 1. */
export function viewportShareOf(element: Element): number {
  const {left, right, top, bottom} = Element.prototype.getBoundingClientRect.call(element);
  const width = Math.max(Math.min(right, innerWidth) - Math.max(left, 0), 0);
  const height = Math.max(Math.min(bottom, innerHeight) - Math.max(top, 0), 0);
  return (width * height) / (innerWidth * innerHeight);
}

export function hasPaint(element: Element): boolean {
  const {backgroundColor, backgroundImage, borderTopWidth} = getComputedStyle(element);
  return (
    backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || borderTopWidth !== '0px'
  );
}

export function isGrey(element: Element): boolean {
  const {backgroundColor, backgroundImage} = getComputedStyle(element);
  const colours = [...`${backgroundColor} ${backgroundImage}`.matchAll(/(\w+)\(([\d.,\s/e-]+)\)/g)]
    .map(([, space = '', list = '']) => ({space, parts: list.split(/[\s,/]+/).map(Number)}))
    .filter(({parts}) => parts[3] !== 0);
  const isNeutral = ({space, parts: [a = 0, b = 0, c = 0]}: (typeof colours)[number]): boolean => {
    if (space.startsWith('rgb')) return Math.max(a, b, c) - Math.min(a, b, c) <= 36;
    return space === 'oklch' ? b < 0.05 : space === 'oklab' && Math.hypot(b, c) < 0.05;
  };
  return !backgroundImage.includes('url(') && colours.length > 0 && colours.every(isNeutral);
}
