import {isExposed} from '../../../dom/exposure.page.js';
import {flatChildrenOf} from '../../../dom/flat-tree.page.js';
import {isVisible} from '../../../dom/visibility.page.js';
import {isContent, isInFurniture, markFinder} from './repeated.page.js';

/** A page with this share of our content is the same page under another address. */
const copyShare = 0.98;
const footers = 'footer, [role=contentinfo]';

/** A document's perceivable content in order, divided into what other pages repeat and its own. */
export class ContentOrder {
  /** The repeated content that a visitor must pass to get to some of the page's own. */
  readonly obstacles: (Element | Text)[];
  readonly #pieces: (Element | Text)[] = [];
  /** For each element, the positions of its first piece and of the first one after it. */
  readonly #extents = new Map<Element, [number, number]>();
  /** For each piece, whether it is the page's own and comes after repeated content. */
  readonly #isGoal: boolean[];

  constructor(others: Set<string>[]) {
    this.#collect(document.body);
    const marks = this.#pieces.map(markFinder());
    const matches = others
      .map(other => marks.map(own => own.some(mark => other.has(mark))))
      .filter(match => match.filter(Boolean).length < match.length * copyShare);
    const isMatched = marks.map((_marks, position) => matches.some(match => match[position]));
    // A lone phrase that another page happens to have is no block.
    const isRepeated = this.#pieces.map((piece, at) =>
      Boolean(isMatched[at] && (isInFurniture(piece) || isMatched[at - 1] || isMatched[at + 1])),
    );
    const first = isRepeated.indexOf(true);
    this.#isGoal = isRepeated.map(
      (repeated, position) => !repeated && first >= 0 && position > first,
    );
    // Nothing need be skipped to get from one line of a footer to the next.
    const last = this.#pieces.findLastIndex(
      (piece, position) => this.#isGoal[position] && !piece.parentElement?.closest(footers),
    );
    this.obstacles = this.#pieces.filter(
      (_piece, position) => isRepeated[position] && position < last,
    );
  }

  /** Whether the first content at or after an element is the page's own, after repeated content. */
  isJustBeforeGoal(element: Element | null | undefined): boolean {
    const extent = element && this.#extents.get(element);
    return extent ? this.#isGoal[extent[0]] === true : false;
  }

  /** Whether the obstacles are plainly a block, such as a menu, and not a few shared words. */
  get isPlain(): boolean {
    const links = this.obstacles.filter(piece => piece.parentElement?.closest('a[href]'));
    return links.length > 1 || this.obstacles.some(isInFurniture);
  }

  /** The elements whose own first content is that. */
  get openers(): Element[] {
    return [...this.#extents].flatMap(([element, [from, to]]) =>
      to > from && this.#isGoal[from] ? element : [],
    );
  }

  #collect(node: Element | Text): void {
    const from = this.#pieces.length;
    if (isContent(node) && (isExposed(node) || isVisible(node))) this.#pieces.push(node);
    if (!(node instanceof Element)) return;
    for (const child of flatChildrenOf(node)) this.#collect(child);
    this.#extents.set(node, [from, this.#pieces.length]);
  }
}
