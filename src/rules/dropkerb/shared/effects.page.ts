import {focusedElement} from '../../../dom/elements.page.js';
import {pause} from '../../../dom/timing.page.js';
import {isInSight} from '../../../dom/visibility.page.js';
import {allRoots} from '../../../dom/walk.page.js';
import {rewrittenBy, watchChanges} from '../../driving/changes.page.js';
import {watchTimers} from '../../driving/time.page.js';

/** What a cause has done that a visitor would notice. */
export interface Effect {
  /** The elements whose text it changed. */
  rewritten: Set<Element>;
  /** It came after a wait, so that it may have had another cause. */
  isLate: boolean;
}

const answerMs = 50;

/** Gives a function that tells, once, where the page has tried to go since now. */
export function watchNavigation(): () => string | undefined {
  const {navigation} = globalThis as {navigation?: EventTarget};
  let url: string | undefined;
  const note = (event: Event): void => {
    url = (event as Event & {destination: {url: string}}).destination.url;
  };
  navigation?.addEventListener('navigate', note);
  return () => {
    navigation?.removeEventListener('navigate', note);
    return url;
  };
}

/** Gives a function that finds the effect of a cause. Between its calls the page must get no turn. */
export function effectFinder(): (cause: () => unknown) => Promise<Effect | undefined> {
  const roots = allRoots();
  let content = contentNow();
  return async cause => {
    const [changes, destination, setTimer] = [
      watchChanges(roots),
      watchNavigation(),
      watchTimers(),
    ];
    const [focused, scrolled] = [focusedElement(), scrollY];
    await cause();
    const isLate = setTimer();
    if (isLate) await pause(answerMs);
    const records = changes();
    const before = content;
    if (records.length > 0) content = contentNow();
    const hasMoved =
      destination() !== undefined || focused !== focusedElement() || scrolled !== scrollY;
    const hasAdded = records.some(({addedNodes}) =>
      [...addedNodes].some(node => node instanceof Element && isInSight(node)),
    );
    return hasMoved || hasAdded || content !== before
      ? {rewritten: rewrittenBy(records), isLate}
      : undefined;
  };
}

function contentNow(): string {
  const {body, documentElement} = document;
  const states = [
    ...document.querySelectorAll(
      '[aria-expanded], [aria-pressed], [aria-checked], [aria-valuenow], img',
    ),
  ].map(one => [
    one.ariaExpanded,
    one.ariaPressed,
    one.ariaChecked,
    one.ariaValueNow,
    one.getAttribute('src'),
  ]);
  const {color, backgroundColor} = getComputedStyle(body ?? documentElement);
  return [body?.innerText, states, color, backgroundColor].join();
}
