import type {Placeholder} from '../../model/page/outline.js';
import {flatChildrenOf, flatParentOf, someIn} from '../own-rules/glossary/flat-tree.js';
import {hasPaint, isGrey, isShown, matches, namesOf, viewportShareOf} from './looks.js';

type Kind = Placeholder['kind'];

const loadingWords =
  'loading|fetching|please wait|one moment|(wird |daten werden )?geladen|lädt|bitte warten|' +
  'chargement( en cours)?|veuillez patienter|cargando|carregando|a carregar|caricamento( in corso)?|' +
  'bezig met laden|ładowanie|wczytywanie|načítání|načítava sa|betöltés|se încarcă|laddar|laster|' +
  'indlæser|ladataan|yükleniyor|загрузка|завантаження|зареждане|φόρτωση|memuat|đang tải|กำลังโหลด|' +
  'جاري? التحميل|جارٍ التحميل|در حال بارگذاری|טוען|लोड हो रहा है|読み込み中(です)?|ロード中|' +
  '加载中|正在加载|載入中|로딩 ?중|불러오는 중';
const loadingAlone = new RegExp(`^\\P{L}*(${loadingWords})\\P{L}*$`, 'iu');
const loadingWord = new RegExp(
  `(?<!\\p{Script=Latin})(${loadingWords})(?!\\p{Script=Latin})`,
  'iu',
);
const trailsOff = /\p{L}\s?(…|\.{3}|⋯|・{3})\s*(\d+\s?%)?$/u;
const longestNotice = 60;
const skeletonName = /skeleton|shimmer|placeholder-(glow|wave)|content-?loader/;
const spinnerName = /spinner|throbber|(^|[\s_/-])(pre)?load(er|ing)([\s_.-]|$)/;
/** Slower motion is decoration. */
const longestCycleMs = 3000;
const largestSpinner = 240;

const firstSeen = new WeakMap<Element, number>();

/** Whether a text is a line of its own that says, or seems to say, that something is loading. */
export function noticeKindOf(text: string, parent: Element): Kind | undefined {
  if (text.length > longestNotice) return undefined;
  const isUnfinished = trailsOff.test(text);
  const saysSo = loadingWord.test(text);
  if (!isUnfinished && !saysSo) return undefined;
  if (matches(parent, 'pre, pre *, code, blockquote, blockquote *, q') || !isSeen(parent))
    return undefined;
  if ((blockOf(parent).textContent?.trim().length ?? 0) > 2 * longestNotice) return undefined;
  const isStatus = matches(
    parent,
    ':is([role=status], [aria-live]), :is([role=status], [aria-live]) *',
  );
  const isHeading = matches(parent, 'h1, h2, h3, h4, h5, h6');
  const isNotice = saysSo
    ? isUnfinished || isStatus || (loadingAlone.test(text) && !isHeading)
    : isStatus;
  if (isNotice) return 'loading notice';
  const isFragment = !isHeading && text.length <= longestNotice / 2 && !/[.:。\d]/.test(text);
  return isUnfinished || isFragment ? 'possible notice' : undefined;
}

/** Collects the placeholders among the elements that it is shown. */
export class Placeholders {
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
    if (matches(element, '[aria-busy=true]:not(button, a)') && isSeen(element))
      this.add('busy region', element);
    const kind = this.#kindOf(element);
    if (!kind || !isSeen(element)) return false;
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
        ? /spinner|dot/.test(this.#kindOf(node) ?? '') && isShown(node) && isSeen(node)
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
        look: [element.getAttribute('class'), width, color, borderColor].join(),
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
    if (matches(element, 'progress:not([value]), [role=progressbar]'))
      return /\d/.test(element.textContent ?? '') ? undefined : 'spinner';
    const names = namesOf(element);
    const moved = this.#motionOf(element);
    const source = element instanceof HTMLImageElement ? element.src.slice(-40).toLowerCase() : '';
    const isNamed = skeletonName.test(names) || spinnerName.test(`${names} ${source}`);
    const isLeaf = element.childElementCount === 0 && !element.textContent?.trim();
    if (moved === undefined && !isNamed && !(isLeaf && matches(element, 'div, span, p, li')))
      return undefined;

    const {width, height} = Element.prototype.getBoundingClientRect.call(element);
    const isSmall = Math.max(width, height) <= largestSpinner;
    const isPicture = matches(element, 'img, video, canvas');
    if (hasContent(element)) return undefined;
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

  /** The keyframes of a quick, endless animation of an element or its pseudo-elements, as text. */
  #motionOf(element: Element): string | undefined {
    if (element instanceof SVGSVGElement) {
      const smil = element.querySelector('[repeatCount=indefinite]');
      if (smil) return `${smil.getAttribute('type')} ${smil.getAttribute('attributeName')}`;
    }
    const root = Node.prototype.getRootNode.call(element) as Document | ShadowRoot;
    const motions = this.#motions.get(root) ?? motionsIn(root);
    this.#motions.set(root, motions);
    return motions.get(element);
  }
}

function motionsIn(root: Document | ShadowRoot): Map<Element, string> {
  const motions = new Map<Element, string>();
  for (const {effect, playState} of root.getAnimations()) {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || !effect.target) continue;
    const {iterations, duration} = effect.getComputedTiming();
    if (iterations !== Number.POSITIVE_INFINITY || !(Number(duration) <= longestCycleMs)) continue;
    const {target} = effect;
    const whole = (target instanceof SVGElement && target.ownerSVGElement) || target;
    motions.set(whole, (motions.get(whole) ?? '') + JSON.stringify(effect.getKeyframes()));
  }
  return motions;
}

/** Not so what is transparent, or clipped to nothing for screen readers alone. */
function isSeen(element: Element): boolean {
  const {width, height, right, bottom} = Element.prototype.getBoundingClientRect.call(element);
  // A placeholder may itself shrink to nothing, or fade in and out.
  const isAnimated = Element.prototype.getAnimations.call(element).length > 0;
  const needsSize = !isAnimated && !matches(element, '[aria-busy=true]');
  if (needsSize && (width < 2 || height < 2 || right + scrollX < 0 || bottom + scrollY < 0))
    return false;
  const judged = (isAnimated && flatParentOf(element)) || element;
  return (
    Element.prototype.checkVisibility.call(judged, {opacityProperty: true}) ||
    getComputedStyle(judged).display === 'contents'
  );
}

/** Whether there is more in an element than a placeholder and its label. */
function hasContent(element: Element): boolean {
  let length = 0;
  return someIn(element, node => {
    if (node instanceof Element)
      return node !== element && matches(node, 'a[href], button, input, select, iframe, video, h1');
    if (!node.parentElement?.closest('style, script')) length += node.data.trim().length;
    return length > longestNotice / 2;
  });
}

function blockOf(element: Element): Element {
  const parent = flatParentOf(element);
  return parent && getComputedStyle(element).display === 'inline' ? blockOf(parent) : element;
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
