import {nextFrame} from '../dom/timing.page.js';

const steps: (() => void)[] = [];
let muting = new AbortController();

export function onRelease(step: () => void): void {
  steps.push(step);
}

/** Keeps the page from hearing of what we do to it, until the release. */
export function mute(targets: EventTarget[], types: string[]): void {
  const options = {capture: true, signal: muting.signal};
  for (const target of targets) {
    for (const type of types) target.addEventListener(type, swallow, options);
  }
}

export async function release(): Promise<void> {
  for (const step of steps.splice(0).reverse()) step();
  // The events of these steps come with the next frame.
  await nextFrame();
  muting.abort();
  muting = new AbortController();
}

function swallow(event: Event): void {
  event.stopImmediatePropagation();
}
