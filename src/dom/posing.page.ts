// Tells the scripts of other worlds when an image is being taken.
declare const pageChannel: string;

export function announcePose(posing: boolean): void {
  dispatchEvent(new CustomEvent(`${pageChannel}-pose`, {detail: posing}));
}

export function onPoseChange(listener: (posing: boolean) => void): void {
  addEventListener(`${pageChannel}-pose`, event => listener((event as CustomEvent).detail));
}
