// For a baseline beyond the viewport, Chromium shrinks it for a moment. Pages would hear of a resize and
// of the mouse leaving, and close their menus. A window's listeners are called in the order they
// were added, so this runs before the page's scripts.
import {onScreenshot} from '../core/screenshot-event.page.js';

const crossings = ['out', 'leave', 'over', 'enter'].flatMap(way => [
  `mouse${way}`,
  `pointer${way}`,
]);
let isCapturing = false;

function swallowDuringCapture(event: Event): void {
  if (isCapturing) event.stopImmediatePropagation();
}

onScreenshot(capturing => {
  isCapturing = capturing;
});
for (const type of ['resize', ...crossings]) addEventListener(type, swallowDuringCapture, true);
visualViewport?.addEventListener('resize', swallowDuringCapture);

export default {};
