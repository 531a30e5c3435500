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
export async function decodePng(
  png: Uint8Array,
  size?: {width: number; height: number},
): Promise<Bitmap> {
  const {default: sharp} = await import('sharp');
  const {data, info} = await sharp(png, {limitInputPixels: limits.imagePixels, ignoreIcc: true})
    .resize({...size, fit: 'fill'})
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

export function blank(width: number, height: number): Bitmap {
  return {data: Buffer.alloc(width * height * 4), width, height};
}

/** Copies a bitmap into one that is wide enough. Rows above or below the target are left out. */
export function paste(source: Bitmap, target: Bitmap, x: number, y: number): void {
  const rowBytes = source.width * 4;
  const end = Math.min(source.height, target.height - y);
  for (let row = Math.max(-y, 0); row < end; row++) {
    const at = ((y + row) * target.width + x) * 4;
    source.data.copy(target.data, at, row * rowBytes, (row + 1) * rowBytes);
  }
}
