import {anticipateFonts, screenshot} from '../browser/screenshot.js';
import type {Tab} from '../browser/session/session.js';
import type {Box} from '../model/boxes.js';
import {Fault} from '../model/errors.js';
import type {ActOf} from '../model/job/acts.js';
import {limits} from '../model/limits.js';
import {lengthened, sleep, stopwatch} from '../system/deadline.js';
import {type Bitmap, blank, decodePng, paste} from './bitmap.js';
import {describeRegion, differenceOf} from './difference.js';
import {describeMissingContent} from './missing-content.js';
import {PageStabilizer} from './stabilizer.js';
import {areaOf, findMasks} from './subject.js';
import {unroll} from './unroll.js';

/** Graphics hardware repeats or drops what lies past its largest texture, at least 8,192 pixels. */
const tileSide = 8000;
/** Between the shots of one tile. They are uneven, so as not to keep step with a loop. */
const pausesMs = [0, 130, 290, 470, 710];
const mostAreas = 3;
const shotMs = 30_000;

export interface Capture {
  bitmap: Bitmap;
  /** How much taller it is for showing all of an app shell's main panel. */
  unrolled: number;
}

/** An image of the page, or of one element, that two shots in a row agree on. */
export async function capture(tab: Tab, act: ActOf<'visual'>): Promise<Capture> {
  const warn = (message: string): void =>
    tab.session.browsing.warn(`Image "${act.which}": ${message}`);
  const stabilizer = new PageStabilizer(tab);
  const measure = (): Promise<Box> => areaOf(tab, stabilizer, act.selector, warn);
  const elapsed = stopwatch();
  try {
    // A baseline must not depend on whether its job measures vitals.
    if (tab.session.choice.timesPaints) await tab.restoreFonts();
    await stabilizer.load();
    const mask = await findMasks(tab, [act.mask ?? []].flat(), warn);
    const shoot = async (area: Box): Promise<Buffer> => {
      const {settings} = tab.session.browsing;
      const limitMs = lengthened(limits.actMs, settings);
      if (elapsed() > limitMs) {
        throw new Fault(
          'timeout',
          `It took over ${limitMs / 1000} seconds. Capture a part of the page with "selector".`,
        );
      }
      return screenshot(tab, {
        area,
        format: 'png',
        baselineMasks: mask,
        timeoutMs: shotMs * settings.timeoutMultiplier,
      });
    };
    await stabilizer.freeze();
    let area = await measure();
    describeMissingContent(await stabilizer.missingContent(), tab.session.choice.id).forEach(warn);
    const take = (box: Box): Promise<Bitmap> =>
      stitch(box, tile => stableScreenshot(tab, stabilizer, tile, shoot));
    const panel = await stabilizer.outermost.holdMainPanel(act.selector ? 'choice' : 'page');
    if (panel) return {bitmap: await unroll(area, panel, stabilizer, take), unrolled: panel.range};
    for (let attempt = 0; attempt < mostAreas; attempt++) {
      const bitmap = await take(area);
      const captured = area;
      area = await measure();
      if (area.join() === captured.join()) return {bitmap, unrolled: 0};
    }
    throw new Fault('prevented', 'Its size or place keeps changing. Wait for the page to finish.');
  } finally {
    await tab.restoreFonts().catch(() => {});
    await stabilizer.release().catch(() => {});
    await anticipateFonts(tab).catch(() => {});
  }
}

/** Tiles are cut from one rendering, without scrolling, so a sticky header is in only one. */
async function stitch(
  [left, top, width, height]: Box,
  take: (tile: Box) => Promise<Bitmap>,
): Promise<Bitmap> {
  const image = blank(width, height);
  for (let y = 0; y < height; y += tileSide) {
    for (let x = 0; x < width; x += tileSide) {
      const size = [Math.min(tileSide, width - x), Math.min(tileSide, height - y)] as const;
      paste(await take([left + x, top + y, ...size]), image, x, y);
    }
  }
  return image;
}

async function stableScreenshot(
  tab: Tab,
  stabilizer: PageStabilizer,
  tile: Box,
  shoot: (area: Box) => Promise<Buffer>,
): Promise<Bitmap> {
  const {job, signal} = tab.session.browsing;
  const {maxDiffPixels = 0, threshold} = job.visual;
  const [left, top, width, height] = tile;
  // A stock Firefox gives device pixels, whatever is asked for.
  const decode = (png: Buffer): Promise<Bitmap> => decodePng(png, {width, height});
  let previous = await shoot(tile);
  let changing: Box = [0, 0, width, height];
  for (const pauseMs of pausesMs) {
    await sleep(pauseMs, signal);
    const png = await shoot(tile);
    const bitmap = await decode(png);
    if (png.equals(previous)) return bitmap;
    const {pixels, region} = await differenceOf(await decode(previous), bitmap, threshold);
    if (!region || pixels <= maxDiffPixels) return bitmap;
    [previous, changing] = [png, region];
    await stabilizer.freeze();
  }
  const region: Box = [left + changing[0], top + changing[1], changing[2], changing[3]];
  const selector = await stabilizer.outermost.selectorAround(region);
  throw new Fault(
    'prevented',
    `The page keeps changing ${describeRegion(region)}. ` +
      `Cover what moves there with ${selector ? `"mask": ${JSON.stringify(selector)}` : '"mask"'}.`,
  );
}
