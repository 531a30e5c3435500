import type {Locator, Page, PageScreenshotOptions} from 'playwright';
import type {Box} from '../model/page/core-api.js';
import type {Redactor} from '../system/redactor.js';
import type {Tab} from './session/tab.js';
import {type PageSurvey, type SurveyedDocument, shownDocuments, surveyPage} from './survey.js';

/** PNG colour types: grey, RGB, grey with alpha, RGBA. */
export type ColorType = 0 | 2 | 4 | 6;

export interface ShotRequest {
  /** A box is in CSS pixels from the page's top left. */
  area: 'page' | 'viewport' | Box;
  /** A colour type asks for a PNG of that type, and `png` for one of any. */
  format: ColorType | 'png' | 'jpeg';
  scale?: 'css' | 'device';
  /** Shows the content of closed `details`, as the catalog measures it. */
  openDetails?: boolean;
  /** Elements to cover. A text is a selector in the outermost document. */
  mask?: (string | Locator)[];
  timeoutMs: number;
  /**
   * `series`: more shots follow, after which the caller restores the fonts. `nothing`: the page
   * will not be looked at again.
   */
  followedBy?: 'series' | 'nothing' | undefined;
}

const jpegQuality = 70;
const coverMargin = 2;
const skipFontWait = 'PW_TEST_SCREENSHOT_NO_FONTS_READY';
let shotsInWork = 0;

/** Every image that is kept is taken here, so that none can show a secret. */
export function screenshot(tab: Tab, request: ShotRequest): Promise<Buffer> {
  const {browsing} = tab.session;
  return browsing.timed({kind: 'capture', name: 'screenshot'}, async () => {
    const core = tab.document.core();
    await core.pose({openDetails: request.openDetails ?? false});
    try {
      const before = await secretBoxes(tab, browsing.redactor);
      const framing = await framingOf(tab, request);
      const options = {...toOptions(tab, request), ...framing.options};
      const image = await tab.call('screenshot', page => shootNow(page, options));
      // Looked for on both sides of the capture, since the page may move during it.
      const covers = [...before, ...(await secretBoxes(tab, browsing.redactor))];
      if (covers.length === 0 && typeof request.format === 'string') return image;
      return await finish(image, request.format, covers, framing.shown);
    } finally {
      await putBack(tab, request).catch(() => {});
    }
  });
}

async function putBack(tab: Tab, {area, followedBy}: ShotRequest): Promise<void> {
  if (followedBy === 'nothing') return;
  if (area !== 'viewport' && !followedBy) await tab.restoreFonts();
  await tab.document.core().unpose();
}

/**
 * Pages have settled by now, but Playwright would wait without end for a font or image that never
 * comes. Its only switch is a variable, set for no longer than we need it: the process may be shared.
 */
export async function shootNow(page: Page, options: PageScreenshotOptions): Promise<Buffer> {
  shotsInWork++;
  process.env[skipFontWait] = '1';
  try {
    return await page.screenshot(options);
  } finally {
    if (--shotsInWork === 0) delete process.env[skipFontWait];
  }
}

function toOptions(tab: Tab, request: ShotRequest): PageScreenshotOptions {
  const {format, scale = 'css', mask = [], timeoutMs} = request;
  return {
    ...(format === 'jpeg' ? {type: 'jpeg', quality: jpegQuality} : {type: 'png'}),
    scale,
    mask: mask.map(one => (typeof one === 'string' ? tab.page.locator(one) : one)),
    // Playwright hides the caret through style attributes, which would change the DOM digest.
    caret: 'initial',
    timeout: timeoutMs,
  };
}

/** The area is cut to the page here: if Playwright did it, the covers would miss their secrets. */
async function framingOf(
  tab: Tab,
  {area}: ShotRequest,
): Promise<{shown: Box; options: PageScreenshotOptions}> {
  if (area === 'viewport') {
    return {shown: (await tab.document.core().view()).viewport, options: {}};
  }
  const page = await capturableBoxOf(tab);
  const shown = area === 'page' ? page : overlapOf(area, page);
  const [x, y, width, height] = shown;
  return {shown, options: {fullPage: true, clip: {x: x - page[0], y, width, height}}};
}

/** The whole page, except that only Chromium can capture what lies left of 0. */
export async function capturableBoxOf(tab: Tab): Promise<Box> {
  const {page} = await tab.document.core().view();
  const [left, top, width, height] = page;
  return tab.session.choice.id === 'chromium' ? page : [0, top, left + width, height];
}

/** The part of a box that lies in another. Its width or height is 0 if there is none. */
export function overlapOf([x, y, width, height]: Box, [left, top, across, down]: Box): Box {
  const [fromX, fromY] = [Math.max(x, left), Math.max(y, top)];
  const [toX, toY] = [Math.min(x + width, left + across), Math.min(y + height, top + down)];
  return [fromX, fromY, Math.max(toX - fromX, 0), Math.max(toY - fromY, 0)];
}

/** The page's texts come to Node to be searched, so that no secret is ever sent into a frame. */
async function secretBoxes(tab: Tab, redactor: Redactor): Promise<Box[]> {
  if (redactor.isIdle) return [];
  const page = await surveyPage(tab, 'inspect');
  const boxes = await Promise.all(
    shownDocuments(page).map(part => secretBoxesIn(part, page, redactor)),
  );
  return boxes.flat();
}

async function secretBoxesIn(
  {document}: SurveyedDocument,
  page: PageSurvey,
  redactor: Redactor,
): Promise<Box[]> {
  const core = document.core();
  const texts = await core.texts();
  // Searched as one text, since markup may split a secret.
  const spans = redactor.spans(texts.join(''));
  let end = 0;
  const positions = texts.flatMap((text, position) => {
    const start = end;
    end += text.length;
    return spans.some(([from, to]) => from < end && to > start) ? [position] : [];
  });
  const unreadable = [
    ...page.unseen.map(({pathID}) => pathID),
    ...(await document.closedShadowHosts()),
  ];
  return [...(await core.boxesOfTexts(positions)), ...(await core.boxesOfPaths(unreadable))];
}

async function finish(
  image: Buffer,
  format: ShotRequest['format'],
  covers: Box[],
  [left, top, areaWidth]: Box,
): Promise<Buffer> {
  const {default: sharp} = await import('sharp');
  const {data, info} = await sharp(image, {limitInputPixels: false})
    .removeAlpha()
    .raw()
    .toBuffer({resolveWithObject: true});
  const {width, height, channels} = info;
  const ratio = width / areaWidth;
  const clamp = (value: number, most: number): number =>
    Math.min(Math.max(Math.round(value * ratio), 0), most);
  for (const [x, y, boxWidth, boxHeight] of covers) {
    const from = clamp(x - left - coverMargin, width);
    const to = clamp(x - left + boxWidth + coverMargin, width);
    const lastRow = clamp(y - top + boxHeight + coverMargin, height);
    for (let row = clamp(y - top - coverMargin, height); row < lastRow; row++) {
      data.fill(0, (row * width + from) * channels, (row * width + to) * channels);
    }
  }
  const pixels = sharp(data, {raw: {width, height, channels}, limitInputPixels: false});
  if (format === 'jpeg') return pixels.jpeg({quality: jpegQuality}).toBuffer();
  if (format === 'png') return pixels.png().toBuffer();
  if (format >= 4) pixels.ensureAlpha();
  if (format % 4 === 0) pixels.toColourspace('b-w');
  return pixels.png().toBuffer();
}
