import {nextFrame, pause} from '../../dom/timing.page.js';
import {allElements, allRoots, selectAll} from '../../dom/walk.page.js';
import {serialize} from './page-actions.page.js';

const states = [
  ':focus',
  ':focus-visible',
  ':hover',
  ':target',
  ':checked',
  ':indeterminate',
  ':invalid',
  ':modal',
  ':popover-open',
  ':not(:defined)',
];

const drawingPauseMs = 300;
const longestDrawingMs = 2000;

/** All that this document holds and that decides how it is shown; nothing if some cannot be read. */
export function renderingInputs(): string | undefined {
  const elements = allElements();
  const roots = allRoots(elements);
  const positions = new Map(elements.map((element, position) => [element, position]));
  try {
    const parts = roots.map(root => [
      root instanceof ShadowRoot ? positions.get(root.host) : document.URL,
      [...root.styleSheets, ...root.adoptedStyleSheets].map(describeSheet),
      states.map(state => [...root.querySelectorAll(state)].map(one => positions.get(one))),
      root.getAnimations().map(({effect}) => (effect as KeyframeEffect | null)?.getKeyframes()),
    ]);
    const unwritten = elements.flatMap((element, position) => {
      const facts = unwrittenFactsOf(element);
      return facts.length > 0 ? [[position, facts]] : [];
    });
    return serialize() + JSON.stringify([parts, unwritten]);
  } catch {
    // A canvas that shows another origin's image cannot be read.
    return undefined;
  }
}

/**
 * Waits until no canvas changes, since a chart draws itself for a while after its page has settled.
 * Rejects if one cannot be read.
 */
export async function stillCanvases(): Promise<void> {
  const canvases = selectAll<HTMLCanvasElement>('canvas');
  if (canvases.length === 0) return;
  const drawings = (): string => canvases.map(canvas => canvas.toDataURL()).join();
  const until = performance.now() + longestDrawingMs;
  let before: string;
  let now = drawings();
  do {
    await pause(drawingPauseMs);
    await nextFrame();
    [before, now] = [now, drawings()];
  } while (now !== before && performance.now() < until);
}

/** Scripts can change a sheet's rules without changing the markup or the file that it came from. */
function describeSheet(sheet: CSSStyleSheet): unknown {
  try {
    return [sheet.disabled, [...sheet.cssRules].map(({cssText}) => cssText)];
  } catch {
    // Nor can scripts change another origin's sheet, so its file says all.
    return [sheet.disabled, sheet.href];
  }
}

/** What an element shows that is in no attribute. */
function unwrittenFactsOf(element: Element): unknown[] {
  const facts: unknown[] = [];
  if (element.scrollTop || element.scrollLeft) facts.push(element.scrollTop, element.scrollLeft);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    facts.push(element.value);
  else if (element instanceof HTMLCanvasElement) facts.push(element.toDataURL());
  else if (element instanceof HTMLImageElement) facts.push(element.currentSrc, element.complete);
  else if (element instanceof HTMLMediaElement) facts.push(element.paused, element.muted);
  return facts;
}
