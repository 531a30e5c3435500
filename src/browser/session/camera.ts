import type {BrowserContextOptions, CDPSession, Page} from 'playwright';
import type {Box} from '../../model/boxes.js';

export interface Exposure {
  /** In CSS pixels, from the top left of all that can be scrolled to. */
  clip: Box;
  /** A PNG, unless a JPEG's quality is given. */
  quality?: number | undefined;
  scale: 'css' | 'device';
}

/**
 * Takes an image of any part of a Chromium page, which must have been launched to paint all of it.
 * Playwright's way lays the page out anew, three times and with other generic fonts, so its image
 * may show elements elsewhere than they were measured.
 */
export type Camera = (exposure: Exposure) => Promise<Buffer>;

export function cameraOf(page: Page, protocol: CDPSession, device: BrowserContextOptions): Camera {
  return async ({clip: [x, y, width, height], quality, scale}) => {
    const ratio = scale === 'css' ? 1 / (device.deviceScaleFactor ?? 1) : 1;
    const [, {data}] = await Promise.all([
      emulateHereToo(page, protocol, device),
      protocol.send('Page.captureScreenshot', {
        ...(quality === undefined ? {format: 'png'} : {format: 'jpeg', quality}),
        clip: {x, y, width, height, scale: ratio},
      }),
    ]);
    return Buffer.from(data, 'base64');
  };
}

/** A capture ends by putting back the device of its own protocol session, and not Playwright's. */
async function emulateHereToo(
  page: Page,
  protocol: CDPSession,
  {screen, deviceScaleFactor = 1, isMobile = false}: BrowserContextOptions,
): Promise<void> {
  const viewport = page.viewportSize();
  if (!viewport) return;
  const {width, height} = screen ?? viewport;
  const isUpright = isMobile && width <= height;
  await protocol.send('Emulation.setDeviceMetricsOverride', {
    ...viewport,
    screenWidth: width,
    screenHeight: height,
    deviceScaleFactor,
    mobile: isMobile,
    screenOrientation: {
      type: isUpright ? 'portraitPrimary' : 'landscapePrimary',
      angle: isMobile && !isUpright ? 90 : 0,
    },
  });
}
