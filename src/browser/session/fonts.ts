import type {Page} from 'playwright';
import type {Settings} from '../../model/settings.js';

/** Those in which Playwright's choice for Linux differs from Chromium's own. */
const fontFamilies = {fixed: 'Monospace', cursive: 'Comic Sans MS', fantasy: 'Impact'};

/**
 * Playwright's capture beyond the viewport makes Chromium forget the generic fonts that were set,
 * which moves text. On Linux a tab keeps its frame, so later documents would be affected too.
 */
export async function restoreFonts(page: Page, {headed}: Settings): Promise<void> {
  const isChromium = page.context().browser()?.browserType().name() === 'chromium';
  if (!isChromium || headed || process.platform !== 'linux') return;
  // A protocol session may set them only once.
  const protocol = await page.context().newCDPSession(page);
  await protocol.send('Page.setFontFamilies', {fontFamilies});
  await protocol.detach();
}
