import {isRendered} from '../browser/core/describe.page.js';
import {isInView} from '../dom/view.page.js';
import {allElements} from '../dom/walk.page.js';
import type {Lacks} from './api.page.js';
import {onRelease} from './undo.page.js';

const wokenImages = new WeakSet<Element>();

/** Does without scrolling, which would close menus and have scripts rewrite the page. */
export function wake(): number {
  const elements = allElements();
  const skipped = elements.filter(
    element => getComputedStyle(element).contentVisibility === 'auto',
  );
  if (skipped.length > 0) showSkippedContent(skipped);
  const sleepers = imagesAmong(elements).filter(
    image => image.loading === 'lazy' && !image.complete && !wokenImages.has(image),
  );
  for (const image of sleepers) {
    const written = image.getAttribute('loading') ?? '';
    image.loading = 'eager';
    image.setAttribute('loading', written);
    wokenImages.add(image);
  }
  // Backgrounds and fonts are requested once the page is laid out.
  document.documentElement.getBoundingClientRect();
  return skipped.length + sleepers.length;
}

export function lacks(): Lacks {
  const elements = allElements();
  const images = imagesAmong(elements);
  const fonts = [...document.fonts].filter(({status}) => /^(loading|error)$/.test(status));
  return {
    images: images.filter(({complete}) => !complete).map(image => image.currentSrc || image.src),
    fonts: fonts.map(({family}) => family),
    placeholders: images.filter(isPlaceholder).length,
    distantFrames: elements.filter(isDistantFrame).length,
  };
}

/** Chromium does not draw a frame of another origin while none of it is in view. */
export function isDistantFrame(element: Element): boolean {
  if (!(element instanceof HTMLIFrameElement) || element.contentDocument) return false;
  const {width, height} = element.getBoundingClientRect();
  return width > 1 && height > 1 && isRendered(element) && !isInView(element);
}

function imagesAmong(elements: Element[]): HTMLImageElement[] {
  return elements.filter(element => element instanceof HTMLImageElement).filter(isRendered);
}

/** An animation sets a style without an attribute, so the DOM stays as it is. */
function showSkippedContent(elements: Element[]): void {
  const {scrollX: left, scrollY: top} = window;
  const shown = {contentVisibility: ['visible', 'visible']};
  const animations = elements.map(element => element.animate(shown, {fill: 'both'}));
  onRelease(() => {
    for (const animation of animations) animation.cancel();
    scrollTo({left, top, behavior: 'instant'});
  });
}

function isPlaceholder({dataset, currentSrc}: HTMLImageElement): boolean {
  const wanted = dataset.src ?? dataset.srcset ?? dataset.lazySrc ?? dataset.original;
  return Boolean(wanted) && wanted !== currentSrc && /^(data:|$)/.test(currentSrc);
}
