import type {CDPSession} from 'playwright';
import type {Settings} from '../../model/settings.js';

/**
 * Pushes a headless window aside, so that the browser puts a whole frame together only for a
 * picture. One pixel stays in sight: a page that is wholly out of it gets one frame a second.
 */
export async function pushWindowAside(protocol: CDPSession, {headed}: Settings): Promise<void> {
  if (headed) return;
  const {windowId, bounds} = await protocol.send('Browser.getWindowForTarget');
  const {width = 1, height = 1} = bounds;
  const corner = {left: width - 1, top: height - 1};
  await protocol.send('Browser.setWindowBounds', {windowId, bounds: corner});
}
