import {allArguments, memoize} from '../../dom/memoize.page.js';
import {override, type Restore, required, wrap} from '../../dom/override.page.js';
import {cacheStyles} from '../shared/style-cache.page.js';

export interface HtmlcsInternals {
  getTranslation(key: string): string | undefined;
  util: {
    getAllElements(top?: ParentNode, selector?: string): Element[];
    isAccessibilityHidden(element: Element): boolean;
    isVisuallyHidden(element: Element): boolean;
    contrastRatio(one: unknown, other: unknown): number;
  };
}

interface Sniff {
  process(element: Node, top: Node): void;
  /** Only the library for contrast has this. */
  recommendColour(...args: unknown[]): unknown;
}

export function sniffNamed(name: string): Sniff {
  const global = `HTMLCS_WCAG2AAA_Sniffs_${name.replaceAll('.', '_')}`;
  return required(Reflect.get(globalThis, global), name);
}

/** Mends, for good, the sniffs that lack a message, or throw on markup that they should judge. */
export function mendSniffs(engine: HtmlcsInternals): void {
  // Sniff 1.3.5 asks for its messages with another spelling than the translations have.
  wrap(engine, 'getTranslation', translate => key => {
    // The English translation lacks this word.
    if (key === '4_1_2_attribute') return 'attribute';
    const respelt = key.replace('AutoComplete', 'Autocomplete');
    return translate.call(engine, key) ?? translate.call(engine, respelt) ?? key;
  });
  // Sniff 2.2.1 throws on a `meta` refresh without content, which refreshes nothing.
  const timing = sniffNamed('Principle2.Guideline2_2.2_2_1');
  wrap(timing, 'process', process => (meta, top) => {
    if (meta instanceof Element && meta.hasAttribute('content')) process.call(timing, meta, top);
  });
}

/** Spares one run of HTML CodeSniffer work that it would repeat. */
export function* speedUpHtmlcs({util}: HtmlcsInternals): Generator<Restore> {
  yield cacheStyles();
  // It reads two attributes of each ancestor, for each element.
  yield override(util, {
    isAccessibilityHidden: (element: Element) =>
      element.closest('[role="presentation"], [aria-hidden="true"]') !== null,
  });
  yield wrap(util, 'isVisuallyHidden', isHidden => one => mayBeHidden(one) && isHidden(one));
  // A page has many texts and few pairs of colours.
  yield wrap(util, 'contrastRatio', ratio => memoize(ratio, allArguments));
  // It finds a better colour by trying hundreds, for every text that fails.
  const contrast = sniffNamed('Principle1.Guideline1_4.1_4_3_Contrast');
  yield wrap(contrast, 'recommendColour', recommend => memoize(recommend, allArguments));
}

/** Tells without the element's size, which is the costly part of the engine's own test. */
function mayBeHidden(element: Element): boolean {
  const style = getComputedStyle(element);
  return (
    !(element instanceof HTMLElement) ||
    element instanceof HTMLTitleElement ||
    style.display === 'none' ||
    style.visibility === 'hidden' ||
    style.left.startsWith('-') ||
    style.top.startsWith('-')
  );
}
