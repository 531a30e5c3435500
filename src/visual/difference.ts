import {setImmediate} from 'node:timers/promises';
import pixelmatch from 'pixelmatch';
import type {Box} from '../model/boxes.js';
import {limits} from '../model/limits.js';
import {grouped} from '../model/wording.js';
import {type Bitmap, blank, paste} from './bitmap.js';

export interface Difference {
  pixels: number;
  /** The smallest box around them; absent if there are none. */
  region: Box | undefined;
  /** The first image, faded, with the differing pixels in red. */
  picture: Bitmap;
}

const bandPixels = 1_000_000;

/** Images of two sizes are laid over each other at the top left. */
export async function differenceOf(one: Bitmap, other: Bitmap, threshold = 0): Promise<Difference> {
  const width = Math.max(one.width, other.width);
  const tallest = Math.floor(limits.imagePixels / width);
  const height = Math.min(Math.max(one.height, other.height), tallest);
  const picture = blank(width, height);
  const rows = Math.ceil(bandPixels / width);
  let pixels = 0;
  // Band by band, since a worker must go on renewing its leases.
  for (let top = 0; top < height; top += rows) {
    const band = {top, width, height: Math.min(rows, height - top)};
    const output = picture.data.subarray(top * width * 4, (top + band.height) * width * 4);
    // Left out, the pixels that look like anti-aliasing would hide a change to thin text.
    const options = {threshold, includeAA: true};
    pixels += pixelmatch(cut(one, band), cut(other, band), output, width, band.height, options);
    await setImmediate();
  }
  return {pixels, region: pixels > 0 ? redRegionOf(picture) : undefined, picture};
}

export function describeRegion([x, y, width, height]: Box): string {
  return `within ${grouped(width)} × ${grouped(height)} pixels at x ${x}, y ${y}`;
}

function cut(source: Bitmap, band: {top: number; width: number; height: number}): Buffer {
  const part = blank(band.width, band.height);
  paste(source, part, 0, -band.top);
  return part.data;
}

/** Every other pixel of the picture is grey. */
function redRegionOf({data, width, height}: Bitmap): Box {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (data[at] === data[at + 1]) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  return [left, top, right - left + 1, bottom - top + 1];
}
