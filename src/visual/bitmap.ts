import {createHash} from 'node:crypto';
import {limits} from '../model/limits.js';
import type {ImageRecord} from '../model/report/quality.js';

/** Pixels in rows from the top, four bytes each. */
export interface Bitmap {
  data: Buffer;
  width: number;
  height: number;
}

/** Rejects an image that is damaged, or larger than any capture. */
export async function decodePng(png: Uint8Array): Promise<Bitmap> {
  const {default: sharp} = await import('sharp');
  const {data, info} = await sharp(png, {limitInputPixels: limits.imagePixels, ignoreIcc: true})
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({resolveWithObject: true});
  return {data, width: info.width, height: info.height};
}

export async function encodePng({data, width, height}: Bitmap): Promise<Buffer> {
  const {default: sharp} = await import('sharp');
  return sharp(data, {raw: {width, height, channels: 4}, limitInputPixels: false})
    .removeAlpha()
    .png()
    .toBuffer();
}

export function recordOf({data, width, height}: Bitmap): ImageRecord {
  const hash = createHash('sha256').update(`${width}x${height}\n`).update(data).digest('hex');
  return {hash, width, height};
}

/** The same pixels at the top left of a larger, transparent bitmap. */
export function enlarge(bitmap: Bitmap, width: number, height: number): Bitmap {
  if (bitmap.width === width && bitmap.height === height) return bitmap;
  const data = Buffer.alloc(width * height * 4);
  const rowBytes = bitmap.width * 4;
  for (let row = 0; row < bitmap.height; row++) {
    bitmap.data.copy(data, row * width * 4, row * rowBytes, (row + 1) * rowBytes);
  }
  return {data, width, height};
}
