// Runs before the page's own scripts: the browser keeps only 150 layout shifts for a late observer.
import {onCLS, onLCP} from 'web-vitals';
import {startTagOf} from '../../dom/markup.page.js';
import {nextFrame} from '../../dom/timing.page.js';
import {isInView} from '../../dom/visibility.page.js';
import {allElements} from '../../dom/walk.page.js';
import type {Vitals, VitalsEvidence} from '../../model/report/quality.js';
import {clipLegibly} from '../../model/wording.js';

interface VitalsReading {
  figures: Vitals;
  evidence: VitalsEvidence;
  /** False while the document, or an image in view, is loading: the figures may then still grow. */
  loaded: boolean;
}

const figures: Vitals = {lcpMs: null, cls: null};
const culprits: Pick<VitalsEvidence, 'lcpElement' | 'largestShiftElement'> = {};

if (window === top && document.readyState === 'loading') observe();

function observe(): void {
  countEveryShift();
  const everyChange = {reportAllChanges: true};
  onLCP(({value, entries}) => {
    figures.lcpMs = value;
    culprits.lcpElement = describe(entries.at(-1)?.element);
  }, everyChange);
  onCLS(({value, entries}) => {
    figures.cls = value;
    const [largest] = entries.toSorted((one, other) => other.value - one.value);
    culprits.largestShiftElement = describe(largest?.sources[0]?.node);
  }, everyChange);
}

/**
 * Chromium excuses the shifts of the half second after it fits a page to a phone, as it does those
 * after input. There is no input here, so none is excused. The page's own world is not affected.
 */
function countEveryShift(): void {
  const {LayoutShift} = globalThis as {LayoutShift?: {prototype: object}};
  if (LayoutShift) Object.defineProperty(LayoutShift.prototype, 'hadRecentInput', {value: false});
}

function describe(node: Node | null | undefined): string | undefined {
  const element = node instanceof Element ? node : node?.parentElement;
  return element ? clipLegibly(startTagOf(element), 300) : undefined;
}

function isImageDue(element: Element): boolean {
  if (!(element instanceof HTMLImageElement) || element.complete) return false;
  return isInView(element) && element.checkVisibility();
}

async function read(): Promise<VitalsReading> {
  // The entry of a paint comes a frame after it.
  await nextFrame();
  await nextFrame();
  return {
    figures,
    evidence: {url: location.href, windowMs: Math.round(performance.now()), ...culprits},
    loaded: document.readyState === 'complete' && !allElements().some(isImageDue),
  };
}

export default {read};
