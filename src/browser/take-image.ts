import type {Locator, Page, PageScreenshotOptions} from 'playwright';
import type {View} from '../dom/extent.page.js';
import type {Box} from '../model/boxes.js';
import type {Exposure} from './session/camera.js';
import type {Tab} from './session/tab.js';

export interface ImageRequest extends Omit<Exposure, 'clip'> {
  /** In the page's own coordinates, and inside `view.page`. */
  box: Box;
  view: View;
  /** Asks for Playwright's own capture, with these masks. */
  baselineMasks?: Locator[] | undefined;
}

const skipFontWait = 'PW_TEST_SCREENSHOT_NO_FONTS_READY';
let shotsInWork = 0;

/** The pixels as they are, secrets and all. An image that is kept must come from `screenshot`. */
export function takeImage(tab: Tab, request: ImageRequest, signal: AbortSignal): Promise<Buffer> {
  const {box, view, quality, scale, baselineMasks: mask} = request;
  const [left, y, width, height] = box;
  const {camera} = tab;
  // Chromium counts from the left edge of all that can be scrolled to.
  const x = tab.session.choice.id === 'chromium' ? left - view.page[0] : left;
  const take = (page: Page): Promise<Buffer> => {
    if (camera && !mask) return camera({clip: [x, y, width, height], quality, scale});
    const isViewport = !mask && box.join() === view.viewport.join();
    return shootNow(page, {
      ...(!isViewport && {fullPage: true, clip: {x, y, width, height}}),
      ...(quality !== undefined && {type: 'jpeg', quality}),
      scale,
      mask,
    });
  };
  return tab.call('screenshot', take, signal);
}

/**
 * Pages have settled by now, but Playwright would wait without end for a font or image that never
 * comes. Its only switch is a variable, set for no longer than we need it: the process may be shared.
 */
export async function shootNow(page: Page, options: PageScreenshotOptions): Promise<Buffer> {
  shotsInWork++;
  process.env[skipFontWait] = '1';
  try {
    // Playwright hides the caret through style attributes, which would change the DOM digest.
    return await page.screenshot({...options, caret: 'initial', timeout: 0});
  } finally {
    if (--shotsInWork === 0) delete process.env[skipFontWait];
  }
}
