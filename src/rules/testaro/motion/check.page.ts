import {pause} from '../../../dom/timing.page.js';
import {allElements, allRoots} from '../../../dom/walk.page.js';
import {watchChanges} from '../../driving/changes.page.js';
import {frames} from '../../driving/time.page.js';

/** These can change their look while the DOM stays as it is. */
const lively = `audio, canvas, embed, frame, iframe, marquee, object, progress, video,
  animate, animateMotion, animateTransform, set, img[src^="data:"], img[src^="blob:"]`;
const stillFile = /\.(css|ico|jpe?g|png|woff2?|ttf|otf|eot)$/i;

/** False if the page holds nothing that can move, and its scripts change nothing for a while. */
export async function mayMove(watchMs: number): Promise<boolean> {
  const elements = allElements();
  const roots = allRoots(elements);
  const hasLivelyPart = roots.some(
    root =>
      root.querySelector(lively) ||
      root.getAnimations().some(({playState}) => playState === 'running'),
  );
  // A custom element may hide anything in a closed shadow tree.
  const hasCustomElement = elements.some(element => element.localName.includes('-'));
  if (hasLivelyPart || hasCustomElement || mayHaveAnimatedImage()) return true;
  return document.querySelector('script, [onload]') !== null && mutatesWithin(watchMs, roots);
}

function mayHaveAnimatedImage(): boolean {
  // Local files are not listed among the resources.
  if (location.protocol === 'file:') return true;
  const resources = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const images = resources.filter(({initiatorType}) =>
    /^(css|image|img|input)$/.test(initiatorType),
  );
  return images.some(({name}) => !stillFile.test(new URL(name).pathname));
}

async function mutatesWithin(ms: number, roots: Node[]): Promise<boolean> {
  const changes = watchChanges(roots);
  await Promise.all([pause(ms), frames(3)]);
  return changes().length > 0;
}
