import {messageOf} from '../model/errors.js';
import type {VisualPolicy} from '../model/job/quality.js';
import type {ImageRecord, RenderingHost, VisualEvidence} from '../model/report/quality.js';
import {counted, grouped} from '../model/wording.js';
import {type Bitmap, decodePng, recordOf} from './bitmap.js';
import {type Difference, describeRegion, differenceOf} from './difference.js';

export interface ImageComparison extends Pick<VisualEvidence, 'result' | 'message' | 'baseline'> {
  /** Absent if the images are identical, or could not be compared. */
  difference?: Difference;
}

export async function compare(
  baselinePng: Uint8Array,
  actual: {bitmap: Bitmap; record: ImageRecord},
  {maxDiffPixels = 0, threshold = 0}: Pick<VisualPolicy, 'maxDiffPixels' | 'threshold'>,
): Promise<ImageComparison> {
  let bitmap: Bitmap;
  try {
    bitmap = await decodePng(baselinePng);
  } catch (error) {
    const message = `Its baseline is damaged (${messageOf(error)}). Restore it, or approve a new one.`;
    return {result: 'no-baseline', message};
  }
  const baseline = recordOf(bitmap);
  if (baseline.hash === actual.record.hash) {
    return {result: 'matched', message: 'It is identical to its baseline.', baseline};
  }
  const difference = await differenceOf(bitmap, actual.bitmap, threshold);
  const [before, now] = [sizeOf(baseline), sizeOf(actual.record)];
  if (before !== now) {
    const message = `Its size changed from ${before} to ${now} pixels.`;
    return {result: 'resized', message, baseline, difference};
  }
  const {pixels, region} = difference;
  const differ = `${counted(pixels, 'pixel differs', 'pixels differ')} from the baseline`;
  const isExact = maxDiffPixels === 0 && threshold === 0;
  if (!isExact && pixels <= maxDiffPixels) {
    const message = `It is within the tolerance: ${differ}.`;
    return {result: 'matched', message, baseline, difference};
  }
  const message = region
    ? `${differ}, ${describeRegion(region)}.`
    : 'It differs from the baseline.';
  return {result: 'changed', message, baseline, difference};
}

/** Says so if the images were rendered by different browsers or systems. */
export function hostMismatch(
  then: RenderingHost | undefined,
  now: RenderingHost,
): string | undefined {
  const describe = ({browser, browserVersion, platform}: RenderingHost): string =>
    `${browser} ${browserVersion} on ${platform}`;
  if (!then || describe(then) === describe(now)) return undefined;
  return `The likely cause: the baseline is from ${describe(then)}, and this image from ${describe(now)}.`;
}

function sizeOf({width, height}: ImageRecord): string {
  return `${grouped(width)} × ${grouped(height)}`;
}
