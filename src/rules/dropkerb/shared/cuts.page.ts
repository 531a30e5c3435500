import {
  type Axis,
  type Clipper,
  clippersAlong,
  type Span,
  sharedLength,
  sightOf,
  spanOf,
} from '../../../dom/clippers.page.js';
import {rectsOf} from '../../../dom/extent.page.js';
import {flatParentOf} from '../../../dom/flat-tree.page.js';
import {textsByHolder} from '../../../dom/texts.page.js';

/** Text of which some is seen, and some is hidden by `overflow`. */
export interface Cut {
  holder: Element;
  clipper: Element;
  /** It is cut short by design: with an ellipsis, or to exactly one line. */
  isMarked: boolean;
  /** It may be a slide or a teaser, of which a control shows the rest. */
  isDoubtful: boolean;
}

/** Of the font's size. A line's box is larger than its letters, so less than this cuts none. */
const slack: Record<Axis, number> = {x: 0.3, y: 0.35};

export function findCuts(): Cut[] {
  const along = {x: clippersAlong('x'), y: clippersAlong('y')};
  return [...textsByHolder()].flatMap(([holder, nodes]) => {
    const clippers = {x: along.x(holder), y: along.y(holder)};
    if (clippers.x.length + clippers.y.length === 0) return [];
    const lines = nodes.flatMap(node => rectsOf(node));
    const isSeen = (line: DOMRect): boolean =>
      sightOf(spanOf(line, 'x'), clippers.x) !== 'hidden' &&
      sightOf(spanOf(line, 'y'), clippers.y) !== 'hidden';
    if (!lines.some(isSeen) || holder.closest('[aria-hidden="true" i]')) return [];
    const size = Number.parseFloat(getComputedStyle(holder).fontSize);
    return (['x', 'y'] as const).flatMap(axis => {
      const spans = lines.map(line => spanOf(line, axis));
      const clipper = cutterOf(spans, clippers[axis], size * slack[axis]);
      if (!clipper || size < 2) return [];
      return {
        holder,
        clipper: clipper.element,
        isMarked: isMarked(clipper, axis),
        isDoubtful: mayBeRevealed(holder, clipper.element),
      };
    });
  });
}

/** Beyond a box that scrolls, all of the text can be brought into view. */
function cutterOf(lines: Span[], clippers: Clipper[], tolerance: number): Clipper | undefined {
  const first = clippers.find(
    ({span, scrolls}) =>
      scrolls || lines.some(line => line[1] - line[0] - sharedLength(line, span) > tolerance),
  );
  return first?.scrolls ? undefined : first;
}

function isMarked({element, span}: Clipper, axis: Axis): boolean {
  const {whiteSpace, textOverflow, lineHeight, fontSize, paddingTop, paddingBottom} =
    getComputedStyle(element);
  if (axis === 'x') return /nowrap|pre$/.test(whiteSpace) && textOverflow !== 'clip';
  const line = Number.parseFloat(lineHeight) || Number.parseFloat(fontSize) * 1.2;
  const outer = element.getBoundingClientRect().height;
  const inner =
    span[1] - span[0] - Number.parseFloat(paddingTop) - Number.parseFloat(paddingBottom);
  return [outer, inner].some(height => Math.abs(height - line) <= 1.5);
}

function mayBeRevealed(holder: Element, clipper: Element): boolean {
  for (let at: Element | null = holder; at; at = flatParentOf(at)) {
    const {transform, translate, position, animationName, webkitLineClamp, textIndent} =
      getComputedStyle(at);
    if (webkitLineClamp !== 'none' || textIndent.startsWith('-')) return true;
    if (at === clipper) break;
    const isMoved = transform !== 'none' || translate !== 'none' || animationName !== 'none';
    if (isMoved || (position === 'relative' && at.scrollWidth > clipper.clientWidth * 2))
      return true;
  }
  const beside = clipper.parentElement?.querySelector(':scope > [aria-expanded="false"]');
  return Boolean(beside) || clipper.localName === 'marquee';
}
