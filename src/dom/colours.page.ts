import {blend, type Colour} from '../model/colour.js';
import {flatParentOf} from './flat-tree.page.js';
import {memoize} from './memoize.page.js';

/** What lies behind an element's text, as far as its ancestors' styles tell. */
export interface Backdrop {
  /** Absent if an image or an effect plays a part. */
  colour: Colour | undefined;
  /** Opacity, a filter or blending changes all that is painted here. */
  isFiltered: boolean;
}

const white: Colour = [255, 255, 255, 1];
let canvas: OffscreenCanvasRenderingContext2D | undefined;

/** Of a computed value. Those of other colour spaces are converted by painting them. */
export const colourOf = memoize((css: string): Colour => {
  const [red = 0, green = 0, blue = 0, alpha = 1] = css.startsWith('rgb')
    ? (css.match(/[\d.]+/g) ?? []).map(Number)
    : painted(css);
  return [red, green, blue, alpha];
});

function painted(css: string): number[] {
  canvas ??= new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true}) ?? undefined;
  if (!canvas) return [];
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  const {data} = canvas.getImageData(0, 0, 1, 1);
  return [...data.subarray(0, 3), (data[3] ?? 0) / 255];
}

/** Gives a function that works out each element's backdrop once. A frame shows what is behind it. */
export function backdrops(behindFrame?: Colour): (element: Element | null) => Backdrop {
  const {colorScheme} = getComputedStyle(document.documentElement);
  // A dark canvas has no colour that a style would tell.
  const light = window === top ? white : behindFrame;
  const canvasBackdrop = {
    colour: colorScheme.includes('dark') ? undefined : light,
    isFiltered: false,
  };
  const backdropOf = memoize(
    (element: Element | null): Backdrop =>
      element
        ? layered(getComputedStyle(element), backdropOf(flatParentOf(element)))
        : canvasBackdrop,
  );
  return backdropOf;
}

function layered(style: CSSStyleDeclaration, under: Backdrop): Backdrop {
  const isFiltered =
    under.isFiltered ||
    style.opacity !== '1' ||
    style.filter !== 'none' ||
    style.mixBlendMode !== 'normal';
  if (isFiltered || style.backgroundImage !== 'none') return {colour: undefined, isFiltered};
  const own = colourOf(style.backgroundColor);
  if (own[3] === 1) return {colour: own, isFiltered};
  const isAdrift = style.position === 'absolute' || style.position === 'fixed';
  return {colour: under.colour && !isAdrift ? blend(own, under.colour) : undefined, isFiltered};
}
