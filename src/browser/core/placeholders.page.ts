import {rootOf} from '../../dom/elements.page.js';
import {flatChildrenOf, flatParentOf, someIn} from '../../dom/flat-tree.page.js';
import {isDisplayed} from '../../dom/visibility.page.js';
import {getOrInsert} from '../../model/collections.js';
import type {Placeholder} from '../../model/outline.js';
import {
  hasPaint,
  isGrey,
  isNoticeable,
  motionsIn,
  namesOf,
  viewportShareOf,
} from './appearance.page.js';
import {noticeKindOf} from './notices.page.js';

type Kind = Placeholder['kind'];

const skeletonName = /skeleton|shimmer|placeholder-(glow|wave)|content-?loader/;
const spinnerName = /spinner|throbber|(^|[\s_/-])(pre)?load(er|ing)([\s_.-]|$)/;
const longestLabel = 30;
const largestSpinner = 240;

const firstSeen = new WeakMap<Element, number>();

/** Collects the placeholders among the elements that it is shown. */
export class PlaceholderCollector {
  readonly #found = new Map<Element, Kind>();
  /** Empty grey bars that do not move. Only several of them are a skeleton. */
  readonly #stillBars: Element[] = [];
  readonly #motions = new Map<Node, Map<Element, string>>();

  get areAny(): boolean {
    return this.#all.length > 0;
  }

  add(kind: Kind, element: Element): void {
    this.#found.set(element, kind);
  }

  /** Says whether the element is a placeholder through and through, so that it holds no content. */
  note(element: Element): boolean {
    if (element.matches('[aria-busy=true]:not(button, a)') && isNoticeable(element))
      this.add('busy region', element);
    const kind = this.#kindOf(element);
    if (!kind || !isNoticeable(element)) return false;
    if (kind === 'still bar') this.#stillBars.push(element);
    else if (kind === 'dot') this.add('spinner', flatParentOf(element) ?? element);
    else this.add(kind, element);
    return kind === 'spinner' || kind === 'skeleton';
  }

  /** Finds a layer that covers the page's content with nothing but a placeholder. */
  addCover(): void {
    let layer = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
    while (layer && getComputedStyle(layer).position !== 'fixed') layer = flatParentOf(layer);
    if (!layer || viewportShareOf(layer) < 0.9 || hasContent(layer)) return;
    const spins = (node: Element | Text): boolean =>
      node instanceof Element
        ? /spinner|dot/.test(this.#kindOf(node) ?? '') && isDisplayed(node) && isNoticeable(node)
        : noticeKindOf(node.data.trim(), node.parentElement ?? layer) === 'loading notice';
    if (someIn(layer, spins)) this.add('spinner', layer);
  }

  list(): Placeholder[] {
    const now = performance.now();
    const regions = new Set<Element>();
    const filled = new Set<Element>();
    return this.#all.map(([element, kind]) => {
      if (!firstSeen.has(element)) firstSeen.set(element, now);
      const region = emptyRegionOf(element, filled);
      const isCounted = regions.has(region) || filled.has(region);
      regions.add(region);
      const {width, color, borderColor} = getComputedStyle(element);
      return {
        kind,
        appearance: [element.getAttribute('class'), width, color, borderColor].join(),
        share: isCounted ? 0 : viewportShareOf(region),
        shownMs: now - (firstSeen.get(element) ?? now),
      };
    });
  }

  get #all(): [Element, Kind][] {
    const bars = this.#stillBars.length > 2 ? this.#stillBars : [];
    return [...this.#found, ...bars.map((bar): [Element, Kind] => [bar, 'skeleton'])];
  }

  #kindOf(element: Element): Kind | 'still bar' | 'dot' | undefined {
    if (element.matches('progress:not([value]), [role=progressbar]'))
      return /\d/.test(element.textContent ?? '') ? undefined : 'spinner';
    const names = namesOf(element);
    const moved = this.#motionOf(element);
    const source = element instanceof HTMLImageElement ? element.src.slice(-40).toLowerCase() : '';
    const isNamed = skeletonName.test(names) || spinnerName.test(`${names} ${source}`);
    const isLeaf = element.childElementCount === 0 && !element.textContent?.trim();
    if (moved === undefined && !isNamed && !(isLeaf && element.matches('div, span, p, li')))
      return undefined;

    const {width, height} = element.getBoundingClientRect();
    const isSmall = Math.max(width, height) <= largestSpinner;
    const isPicture = element.matches('img, video, canvas');
    if (hasContent(element)) return undefined;
    if (moved && element.querySelector('linearGradient [repeatCount=indefinite]'))
      return 'skeleton';
    if (moved && isSmall && /rotate|matrix|dashoffset/i.test(moved)) return 'spinner';
    if (moved && isSmall && this.#isOneOfMovingDots(element)) return 'dot';
    if (isPicture) {
      if (isSmall && /\.(gif|svg)/.test(source) && spinnerName.test(source)) return 'spinner';
      return moved === undefined ? undefined : 'motion';
    }
    const isPainted = isLeaf && hasPaint(element);
    if (skeletonName.test(names) && (isPainted || moved !== undefined)) return 'skeleton';
    if (spinnerName.test(names) && isSmall && (isPainted || moved !== undefined)) return 'spinner';
    const isBar = width >= 40 && height >= 6 && isGrey(element);
    if (moved === undefined) return isLeaf && isBar && width > 3 * height ? 'still bar' : undefined;
    const holdsBars = (node: Element | Text): boolean => node instanceof Element && isGrey(node);
    return isBar || (!isSmall && someIn(element, holdsBars)) ? 'skeleton' : 'motion';
  }

  #isOneOfMovingDots(element: Element): boolean {
    const parent = flatParentOf(element);
    if (!parent || parent.childElementCount > 16 || hasContent(parent)) return false;
    return [...parent.children].filter(dot => this.#motionOf(dot) !== undefined).length > 2;
  }

  #motionOf(element: Element): string | undefined {
    if (element instanceof SVGSVGElement) {
      const smil = element.querySelector('[repeatCount=indefinite]');
      if (smil) return `${smil.getAttribute('type')} ${smil.getAttribute('attributeName')}`;
    }
    const root = rootOf(element);
    const motions = getOrInsert(this.#motions, root, () => motionsIn(root));
    return motions.get(element);
  }
}

/** Whether there is more in an element than a placeholder and its label. */
function hasContent(element: Element): boolean {
  let length = 0;
  return someIn(element, node => {
    if (node instanceof Element)
      return node !== element && node.matches('a[href], button, input, select, iframe, video, h1');
    if (!node.parentElement?.closest('style, script')) length += node.data.trim().length;
    return length > longestLabel;
  });
}

/** The largest element around a placeholder that has no content. `filled` remembers those that have. */
function emptyRegionOf(element: Element, filled: Set<Element>): Element {
  const isFilled = (region: Element): boolean => {
    const hasPicture = flatChildrenOf(region).some(
      child => child !== element && child instanceof HTMLImageElement,
    );
    if (!filled.has(region) && (hasPicture || hasContent(region))) filled.add(region);
    return filled.has(region);
  };
  if (isFilled(element)) return element;
  let region = element;
  for (let up = flatParentOf(region); up && !isFilled(up); up = flatParentOf(up)) region = up;
  return region;
}
