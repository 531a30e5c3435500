import {override, type Restore} from '../../dom/override.page.js';

/** Gives ASLint's default rules the answers that they would get by touching the page. */
export function aslintStandIns(): Restore[] {
  const inert = document.implementation.createHTMLDocument();
  const rulers = new Set<Element>();
  const computedStyle = getComputedStyle;
  return [
    // A clone in the page's document reloads its image, and runs a custom element's constructor.
    override(Element.prototype, {
      cloneNode(deep?: boolean): Node {
        return inert.importNode(this, deep);
      },
    }),
    // It selects indented text only to measure the range, and leaves it selected.
    override(Document.prototype, {getSelection: privateSelection}),
    // It measures an inch with an element of its own.
    override(document.body ?? {}, {appendChild: (ruler: Element) => rulers.add(ruler)}),
    override(globalThis, {
      getComputedStyle: (element: Element, pseudo?: string) =>
        rulers.has(element) ? {getPropertyValue: () => '96px'} : computedStyle(element, pseudo),
      // It fetches style sheets from other origins, in a mode that always gives an empty answer.
      fetch: async () => ({status: 0, text: async () => ''}),
    }),
    override(document.head ?? {}, {
      appendChild: (style: Element) => override(style, {sheet: new CSSStyleSheet()}),
      removeChild(): void {},
    }),
  ];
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
