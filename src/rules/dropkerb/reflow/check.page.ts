import {clippersAlong, viewportHolder} from '../../../dom/clippers.page.js';
import {pageBox, rectsOf} from '../../../dom/extent.page.js';
import {flatParentOf} from '../../../dom/flat-tree.page.js';
import {textsByHolder} from '../../../dom/texts.page.js';
import {allRoots} from '../../../dom/walk.page.js';
import {doubt, violationsAmong} from '../../checks.page.js';
import {settleLayout} from '../../driving/time.page.js';
import type {RuleOutput} from '../../output.page.js';
import {located} from '../../script.page.js';
import {blockAround} from '../shared/blocks.page.js';

/** Less cuts no more than a letter, and may be a scroll bar's doing. */
const tolerancePx = 8;
const needsTwoDimensions =
  'table:has(th), [role=grid], [role=table], [role=treegrid], [role=toolbar], [role=application], svg, math, pre';
const mayNeedTwoDimensions = 'table, code, figure';

/** Without styles, text wraps. */
export function mayOverflow(): boolean {
  const sized = 'style, link[rel~=stylesheet], [style], [width], table, pre, nobr';
  return (
    allRoots().some(root => root.adoptedStyleSheets.length > 0 || root.querySelector(sized)) ||
    /\S{30}/.test(document.body?.textContent ?? '')
  );
}

export async function judgeReflow(): Promise<RuleOutput> {
  await settleLayout();
  scrollTo({left: 0, behavior: 'instant'});
  const [left, , width] = pageBox();
  const scrolls = !/hidden|clip/.test(getComputedStyle(viewportHolder()).overflowX);
  const {clientWidth} = document.scrollingElement ?? document.documentElement;
  if (!scrolls || width <= clientWidth + tolerancePx) return {violations: []};

  const juts = (rect: DOMRect): boolean =>
    left < 0 ? rect.left < -tolerancePx : rect.right > clientWidth + tolerancePx;
  const straddles = (rect: DOMRect): boolean =>
    juts(rect) && rect.left < clientWidth && rect.right > 0;
  const clippersOf = clippersAlong('x');
  const [certain, doubtful] = [new Set<Element>(), new Set<Element>()];
  for (const [holder, nodes] of textsByHolder()) {
    const lines = nodes.flatMap(node => rectsOf(node)).filter(juts);
    if (lines.length === 0 || holder.closest(needsTwoDimensions)) continue;
    if (clippersOf(holder).some(({element}) => !juts(element.getBoundingClientRect()))) continue;
    const culprit = outermostOf(holder, juts);
    if (!culprit) continue;
    // What lies wholly beside the window may be a menu that slides in.
    if (lines.some(straddles) && !holder.closest(mayNeedTwoDimensions)) certain.add(culprit);
    else doubtful.add(blockAround(culprit) ?? culprit);
  }
  // One question for a block, however many of its phrases jut out.
  const settled = new Set([...certain].map(blockAround));
  const violations = violationsAmong(
    [...certain, ...[...doubtful].filter(block => !settled.has(block))],
    element =>
      certain.has(element) ||
      doubt('In a window 320 px wide, it reaches past the edge. Does it need that width?'),
  );
  return located({violations});
}

/** The outermost element around a text that juts out too. What is fixed adds no scrolling. */
function outermostOf(holder: Element, juts: (rect: DOMRect) => boolean): Element | undefined {
  let outermost = holder;
  for (let at: Element | null = holder; at; at = flatParentOf(at)) {
    if (getComputedStyle(at).position === 'fixed') return undefined;
    if (juts(at.getBoundingClientRect())) outermost = at;
  }
  return outermost;
}
