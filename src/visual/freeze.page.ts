import {hideCaret} from '../browser/core/screenshot.page.js';
import {nextFrame} from '../dom/timing.page.js';
import {allRoots} from '../dom/walk.page.js';
import {mute, onRelease} from './undo.page.js';

const animationEvents = [
  ...['start', 'iteration', 'end'].map(phase => `animation${phase}`),
  ...['run', 'start', 'end', 'cancel'].map(phase => `transition${phase}`),
];

/** Stops the animations that have not been stopped yet. */
export async function freeze(): Promise<void> {
  const roots = allRoots();
  // These events do not leave a shadow tree.
  mute([window, ...roots], animationEvents);
  onRelease(hideCaret(roots));
  for (const animation of roots.flatMap(root => root.getAnimations())) hold(animation);
  for (const root of roots) for (const svg of root.querySelectorAll('svg')) holdSmil(svg);
  await nextFrame();
}

/**
 * Finishing or cancelling an animation would settle its promises, and pausing it would override
 * `animation-play-state` for good.
 */
function hold(animation: Animation): void {
  const {playState, playbackRate, effect} = animation;
  const {endTime} = effect?.getComputedTiming() ?? {};
  // A scroll-driven animation counts in percentages, and stands still by itself.
  if (playState !== 'running' || playbackRate === 0 || typeof endTime !== 'number') return;
  if (playbackRate > 0 && Number.isFinite(endTime)) showEnd(animation, endTime);
  else if (effect instanceof KeyframeEffect) detach(effect);
}

function showEnd(animation: Animation, endTime: number): void {
  const {playbackRate, currentTime} = animation;
  animation.playbackRate = 0;
  animation.currentTime = endTime;
  onRelease(() => {
    // One that the page has cancelled since must not come back.
    if (animation.playState !== 'idle') animation.currentTime = currentTime;
    animation.playbackRate = playbackRate;
  });
}

/** Stopped at its start instead, a spinner is drawn differently each time. */
function detach(effect: KeyframeEffect): void {
  const {target} = effect;
  effect.target = null;
  onRelease(() => {
    effect.target = target;
  });
}

function holdSmil(svg: SVGSVGElement): void {
  const parts = [...svg.querySelectorAll('animate, animateMotion, animateTransform')];
  const isEndless = parts.some(part => part.getAttribute('repeatCount') === 'indefinite');
  if (!isEndless || svg.animationsPaused()) return;
  const time = svg.getCurrentTime();
  svg.pauseAnimations();
  svg.setCurrentTime(0);
  onRelease(() => {
    svg.setCurrentTime(time);
    svg.unpauseAnimations();
  });
}
