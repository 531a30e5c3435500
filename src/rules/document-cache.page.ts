import {parentElementOf} from '../dom/elements.page.js';
import {memoize} from '../dom/memoize.page.js';
import {isShown} from '../dom/visibility.page.js';
import {allElements, allRoots, selectAll} from '../dom/walk.page.js';

/** A document's elements and styles. What one rule works out through it, the next gets for nothing. */
export class DocumentCache {
  readonly body: HTMLElement = document.body ?? document.documentElement;
  readonly #memoized = memoize((compute: (subject: never) => unknown) => memoize(compute));

  /** `compute(subject)`, worked out once. `compute` must be the same function each time. */
  recall<Subject, Value>(compute: (subject: Subject) => Value, subject: Subject): Value {
    return this.#memoized(compute)(subject as never) as Value;
  }

  /** The elements inside `body`, with those of open shadow trees. */
  get elements(): Element[] {
    return this.recall(allElements, this.body);
  }

  get bodyAndElements(): Element[] {
    return [this.body, ...this.elements];
  }

  get shownElements(): Element[] {
    return this.recall(shownAmong, this.elements);
  }

  /** Inside `body`, without shadow trees. */
  select<Found extends Element = HTMLElement>(selector: string): Found[] {
    return [...this.body.querySelectorAll<Found>(selector)];
  }

  /** Inside `body` or another start, and in open shadow trees. */
  selectDeep<Found extends Element = HTMLElement>(
    selector: string,
    start: ParentNode = this.body,
  ): Found[] {
    return selectAll(selector, [start, ...this.recall(shadowRootsOf, this)]);
  }

  /** In the whole document, and in open shadow trees. */
  selectAll(selector: string): Element[] {
    return this.selectDeep(selector, document);
  }

  style(element: Element): CSSStyleDeclaration {
    return this.recall(getComputedStyle, element);
  }

  /** Whether the element has an offending style that its parent has not. */
  isOutermost(element: Element, offends: (style: CSSStyleDeclaration) => boolean): boolean {
    if (!offends(this.style(element))) return false;
    const parent = parentElementOf(element);
    return !parent || !offends(this.style(parent));
  }
}

function shadowRootsOf({bodyAndElements}: DocumentCache): ParentNode[] {
  return allRoots(bodyAndElements).slice(1);
}

function shownAmong(elements: Element[]): Element[] {
  return elements.filter(isShown);
}
