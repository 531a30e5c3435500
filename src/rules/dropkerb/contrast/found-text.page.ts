import {sharedLength, spanOf} from '../../../dom/clippers.page.js';
import {rectsOf} from '../../../dom/extent.page.js';
import {flatChildrenOf} from '../../../dom/flat-tree.page.js';
import {present} from '../../../dom/redraws.page.js';

/** An element's own text, which the page may rewrite, redraw or move while it is being pictured. */
export class FoundText {
  readonly #lines: DOMRect[];
  readonly #colour: string;
  #isSteady = true;

  constructor(
    readonly holder: Element,
    nodes: Text[],
    /** The colour that fills its boxes when it is inked. */
    readonly fill: string,
  ) {
    this.#lines = nodes.flatMap(node => rectsOf(node));
    this.#colour = getComputedStyle(holder).webkitTextFillColor;
  }

  nodesNow(): Text[] {
    const holder = present(this.holder);
    return (holder ? flatChildrenOf(holder) : []).filter(
      (node): node is Text => node instanceof Text && /\S/.test(node.data),
    );
  }

  /** Whether it has had its place and colour each time that this was asked. Its words may change. */
  isSteady(): boolean {
    const holder = present(this.holder);
    const lines = this.nodesNow().flatMap(node => rectsOf(node));
    this.#isSteady &&=
      holder !== undefined &&
      getComputedStyle(holder).webkitTextFillColor === this.#colour &&
      lines.length === this.#lines.length &&
      lines.every((line, index) => isInPlaceOf(line, this.#lines[index] ?? line));
    return this.#isSteady;
  }
}

function isInPlaceOf(line: DOMRect, former: DOMRect): boolean {
  const shared = sharedLength(spanOf(line, 'x'), spanOf(former, 'x'));
  return Math.abs(line.top - former.top) < 1 && shared >= Math.min(line.width, former.width) / 2;
}
