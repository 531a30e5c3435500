export function pause(ms: number): Promise<void> {
  return new Promise(resolve => setTimeout(resolve, ms));
}

/** Resolves after the next frame. A frame that is out of view is never drawn, hence the timer. */
export function nextFrame(): Promise<void> {
  const drawn = new Promise<void>(resolve => requestAnimationFrame(() => setTimeout(resolve)));
  return Promise.race([drawn, pause(100)]);
}
