import type {ImageRequest} from './session/screenshotter.js';
import type {Tab} from './session/session.js';

export {takeWithPlaywright as shootNow} from './session/screenshotter.js';

export function takeImage(tab: Tab, request: ImageRequest, signal: AbortSignal): Promise<Buffer> {
  return tab.call('screenshot', () => tab.screenshotter.take(request), signal);
}
