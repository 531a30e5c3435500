import {loadEagerly} from '../browser/core/lazy.page.js';
import {renderSkippedContent} from '../dom/styles.page.js';
import {hasVisibleBox, isInView} from '../dom/visibility.page.js';
import {allElements} from '../dom/walk.page.js';
import {onRelease} from './undo.page.js';

/** What an image of the document would lack. */
export interface MissingContent {
  /** The addresses of images that are still loading. */
  images: string[];
  /** The families of fonts that failed or are still loading. */
  fonts: string[];
  /** How many images a script would load if they were scrolled to. */
  placeholders: number;
  /** How many frames of other origins are out of view. */
  distantFrames: number;
}

/**
 * Starts loading what waits to come into view, and says how many elements that was. It does without
 * scrolling, which would close menus and have scripts rewrite the page.
 */
export function loadLazyContent(): number {
  const elements = allElements();
  const {scrollX: left, scrollY: top} = window;
  const skipped = renderSkippedContent(elements);
  if (skipped.length > 0) {
    onRelease(() => {
      for (const animation of skipped) animation.cancel();
      scrollTo({left, top, behavior: 'instant'});
    });
  }
  const lazy = imagesAmong(elements).filter(
    ({loading, complete}) => loading === 'lazy' && !complete,
  );
  const started = loadEagerly(lazy);
  // Backgrounds and fonts are requested once the page is laid out.
  document.documentElement.getBoundingClientRect();
  return skipped.length + started;
}

export function missingContent(): MissingContent {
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
  return width > 1 && height > 1 && hasVisibleBox(element) && !isInView(element);
}

function imagesAmong(elements: Element[]): HTMLImageElement[] {
  return elements.filter(element => element instanceof HTMLImageElement).filter(hasVisibleBox);
}

function isPlaceholder({dataset, currentSrc}: HTMLImageElement): boolean {
  const wanted = dataset.src ?? dataset.srcset ?? dataset.lazySrc ?? dataset.original;
  return Boolean(wanted) && wanted !== currentSrc && /^(data:|$)/.test(currentSrc);
}
