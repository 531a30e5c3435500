import {focusedElement} from '../../../dom/elements.page.js';
import {pause} from '../../../dom/timing.page.js';
import {comesTrue, frames, watchTimers} from '../../driving/time.page.js';

const responseMs = 100;
let latest: {focused: Element | undefined; setTimer: () => boolean} | undefined;

function noteKey(): void {
  latest = {focused: focusedElement(), setTimer: watchTimers()};
}

export function watchKeys(): void {
  addEventListener('keydown', noteKey, true);
}

/** Whether the latest key has had an effect. The page gets time only if it has asked for some. */
export async function keyBrings(effect: () => boolean): Promise<boolean> {
  if (effect()) return true;
  await frames(1);
  return latest?.setTimer() ? comesTrue(effect, responseMs) : effect();
}

export async function keyLeavesFocus(): Promise<boolean> {
  await pause(0);
  return focusedElement() === latest?.focused;
}
