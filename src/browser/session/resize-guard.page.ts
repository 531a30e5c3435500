// For a baseline beyond the viewport, Chromium shrinks it for a moment. Pages would hear of a resize and
// of the mouse leaving, and close their menus. A window's listeners are called in the order they
// were added, so this runs before the page's scripts.
import {onPoseChange} from '../../dom/posing.page.js';

const crossings = ['out', 'leave', 'over', 'enter'].flatMap(way => [
  `mouse${way}`,
  `pointer${way}`,
]);
let isPosing = false;

function swallowInPose(event: Event): void {
  if (isPosing) event.stopImmediatePropagation();
}

onPoseChange(posing => {
  isPosing = posing;
});
for (const type of ['resize', ...crossings]) addEventListener(type, swallowInPose, true);
visualViewport?.addEventListener('resize', swallowInPose);

export default {};
