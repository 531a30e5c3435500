// Chromium fires `resize` when it captures beyond the viewport, and pages close menus on that. It
// calls a window's listeners in the order they were added, so this runs before the page's scripts.
import {onPoseChange} from '../dom/posing.js';

let isPosing = false;

onPoseChange(posing => {
  isPosing = posing;
});
for (const target of [window, visualViewport]) {
  target?.addEventListener('resize', event => isPosing && event.stopImmediatePropagation(), true);
}

export default {};
