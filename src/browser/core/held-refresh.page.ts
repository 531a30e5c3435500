import {refreshOf} from '../../dom/refresh.page.js';

/** A visit ends long before a refresh that waits longer. */
const longestAwaitedSeconds = 30;
let leastHeldSeconds = Number.POSITIVE_INFINITY;

/** Keeps a `meta` refresh that waits this long, or longer, from taking the page away. */
export function holdRefresh(leastSeconds: number): void {
  leastHeldSeconds = leastSeconds;
  // Without the Navigation API the page moves, and that is noticed.
  const {navigation} = globalThis as {navigation?: Navigation};
  navigation?.addEventListener('navigate', event => {
    const refresh = refreshOf();
    if (!refresh || refresh.seconds < leastSeconds || event.destination.url !== refresh.url) return;
    // A script may go to the same address sooner, and is followed.
    const isDue = performance.now() >= refresh.seconds * 1000;
    if (isDue && !event.userInitiated && !event.destination.sameDocument) event.preventDefault();
  });
}

export function isRefreshComing(): boolean {
  const seconds = refreshOf()?.seconds ?? Number.POSITIVE_INFINITY;
  return seconds < Math.min(leastHeldSeconds, longestAwaitedSeconds);
}
