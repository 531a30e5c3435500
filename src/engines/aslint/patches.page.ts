import {override, type Restore} from '../../dom/override.page.js';

/** Gives ASLint's default rules the answers that they would get by touching the page. */
export function* leavePageUntouched(): Generator<Restore> {
  // A clone in the page's document reloads its image, and runs a custom element's constructor.
  const inert = document.implementation.createHTMLDocument();
  yield override(Element.prototype, {
    cloneNode(deep?: boolean): Node {
      return inert.importNode(this, deep);
    },
  });
  // It selects indented text only to measure the range, and leaves it selected.
  yield override(Document.prototype, {getSelection: privateSelection});

  // It measures an inch with an element of its own.
  const rulers = new Set<Element>();
  const computedStyle = getComputedStyle;
  if (document.body)
    yield override(document.body, {appendChild: (ruler: Element) => rulers.add(ruler)});
  yield override(globalThis, {
    getComputedStyle: (element: Element, pseudo?: string) =>
      rulers.has(element) ? {getPropertyValue: () => '96px'} : computedStyle(element, pseudo),
  });

  // It fetches style sheets from other origins, in a mode that always gives an empty answer, and
  // puts that in the page to have it parsed.
  yield override(globalThis, {fetch: async () => ({status: 0, text: async () => ''})});
  if (document.head)
    yield override(document.head, {
      appendChild: (style: Element) =>
        Object.defineProperty(style, 'sheet', {value: new CSSStyleSheet()}),
      removeChild(): void {},
    });
}

function privateSelection(): Partial<Selection> {
  const ranges: Range[] = [];
  return {
    removeAllRanges: () => ranges.splice(0),
    addRange: range => ranges.push(range),
    getRangeAt: index => ranges[index] as Range,
    get rangeCount() {
      return ranges.length;
    },
  };
}
