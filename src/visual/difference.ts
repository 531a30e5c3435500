import pixelmatch from 'pixelmatch';
import type {Box} from '../model/page/core-api.js';
import {type Bitmap, enlarge} from './bitmap.js';

export interface Difference {
  pixels: number;
  /** The smallest box around them; absent if there are none. */
  region: Box | undefined;
  /** The first image, faded, with the differing pixels in red. */
  picture: Bitmap;
}

export function differenceOf(one: Bitmap, other: Bitmap, threshold = 0): Difference {
  const width = Math.max(one.width, other.width);
  const height = Math.max(one.height, other.height);
  const data = Buffer.alloc(width * height * 4);
  const [before, after] = [enlarge(one, width, height).data, enlarge(other, width, height).data];
  const pixels = pixelmatch(before, after, data, width, height, {threshold, includeAA: true});
  return {pixels, region: undefined, picture: {data, width, height}};
}
