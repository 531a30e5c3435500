// Tells the scripts of other worlds when an image is being taken.
declare const pageChannel: string;

export function announceScreenshot(capturing: boolean): void {
  dispatchEvent(new CustomEvent(`${pageChannel}-screenshot`, {detail: capturing}));
}

export function onScreenshot(listener: (capturing: boolean) => void): void {
  addEventListener(`${pageChannel}-screenshot`, event => listener((event as CustomEvent).detail));
}
