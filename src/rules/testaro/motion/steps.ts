import {type ColorType, type ShotRequest, screenshot} from '../../../browser/screenshot.js';
import type {Severity} from '../../../model/report/results.js';
import {sleep} from '../../../system/deadline.js';
import type {Violation} from '../../output.page.js';
import type {RuleContext, RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

type Context = RuleContext<typeof check>;

const momentMs = 100;
const largestJpegSide = 65_000;
/** The percentages of changed pixels from which the severity is 1, 2 and 3. */
const steps = [7, 25, 57];

export default {
  async read(context) {
    // Images are costly, and two of a still page would only be equal.
    if (!context.image && !(await context.check.mayMove(momentMs))) return {violations: []};
    const [before, after] = await twoImages(context);
    const change = before.equals(after) ? undefined : await changeBetween(before, after);
    return {violations: change ? [{element: {pathID: '/html/body'}, ...change}] : []};
  },
} satisfies RuleSteps<typeof check>;

async function twoImages({
  page,
  image,
  browsing,
  signal,
  limitMs: timeoutMs,
}: Context): Promise<[Buffer, Buffer]> {
  const shoot = (format: ShotRequest['format']): Promise<Buffer> =>
    screenshot(page.tab, {area: 'page', format, openDetails: true, timeoutMs});
  if (image) return [image, await shoot(browsing.job.imageColor as ColorType)];

  // JPEG is several times as quick to make, and equal pictures still give equal bytes.
  const [, , width, height] = (await page.tab.document.core(signal).view()).page;
  const format = Math.max(width, height) > largestJpegSide ? 2 : 'jpeg';
  const first = await shoot(format);
  await sleep(momentMs, signal);
  return [first, await shoot(format)];
}

async function changeBetween(one: Buffer, other: Buffer): Promise<Violation | undefined> {
  const [{default: sharp}, {default: pixelmatch}] = await Promise.all([
    import('sharp'),
    import('pixelmatch'),
  ]);
  const decode = (image: Buffer): Promise<{data: Buffer; info: {width: number; height: number}}> =>
    sharp(image, {limitInputPixels: false})
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({resolveWithObject: true});
  const [before, after] = await Promise.all([decode(one), decode(other)]);
  const {width, height} = before.info;
  if (width !== after.info.width || height !== after.info.height) {
    return {severity: 0, what: 'The page changes its size by itself.'};
  }
  const changed = pixelmatch(before.data, after.data, undefined, width, height, {threshold: 0.1});
  const percentage = Math.round((100 * changed) / (width * height));
  return changed > 0
    ? {severity: steps.filter(step => percentage >= step).length as Severity}
    : undefined;
}
