import {messageOf} from '../model/errors.js';
import type {VisualPolicy} from '../model/job/quality.js';
import type {ImageRecord, RenderingHost, VisualEvidence} from '../model/report/quality.js';
import {counted} from '../model/wording.js';
import {type Bitmap, decodePng, recordOf} from './bitmap.js';
import {type Difference, differenceOf} from './difference.js';

export interface Comparison extends Pick<VisualEvidence, 'result' | 'message' | 'baseline'> {
  /** Absent if the images are identical, or could not be compared. */
  difference?: Difference;
}

export async function compare(
  baselinePng: Uint8Array,
  actual: {bitmap: Bitmap; record: ImageRecord},
  {maxDiffPixels = 0, threshold = 0}: Pick<VisualPolicy, 'maxDiffPixels' | 'threshold'>,
): Promise<Comparison> {
  let bitmap: Bitmap;
  try {
    bitmap = await decodePng(baselinePng);
  } catch (error) {
    return {result: 'no-baseline', message: `The baseline cannot be read (${messageOf(error)}).`};
  }
  const baseline = recordOf(bitmap);
  if (baseline.hash === actual.record.hash) {
    return {result: 'matched', message: 'It is identical to its baseline.', baseline};
  }
  const difference = differenceOf(bitmap, actual.bitmap, threshold);
  const [before, now] = [sizeOf(baseline), sizeOf(actual.record)];
  if (before !== now) {
    const message = `Its size changed from ${before} to ${now} pixels.`;
    return {result: 'resized', message, baseline, difference};
  }
  const differ = counted(difference.pixels, 'pixel differs', 'pixels differ');
  return difference.pixels > maxDiffPixels
    ? {result: 'changed', message: `${differ} from the baseline.`, baseline, difference}
    : {result: 'matched', message: `${differ}, which is tolerated.`, baseline, difference};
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
  return `${width}×${height}`;
}
