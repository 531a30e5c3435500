import type {Remote} from '../../../browser/worlds/page-script.js';
import type {Violation} from '../../output.page.js';
import type {disturbance} from './widget.page.js';

/** `gone` and `restless` say that the widget cannot be tried. */
export type KeyVerdict = 'right' | 'wrong' | 'gone' | 'restless';

export const restlessDoubt = {
  what: 'The page keeps redrawing or moving the widget, so its keys could not be tried.',
  uncertainty: 'runtime-dependent',
} satisfies Omit<Violation, 'element'>;

/** Gives a function that tries a key on one widget, and tries again if the page got in the way. */
export function keyTrials(
  check: Remote<{disturbance: typeof disturbance}>,
  itemCount: number,
): (isRight: () => Promise<boolean>) => Promise<KeyVerdict> {
  let isKnownToRest = false;
  return async isRight => {
    if (await isRight()) return 'right';
    const found = await check.disturbance(itemCount, !isKnownToRest);
    if (found === 'none') return 'wrong';
    if (found !== 'once') return found === 'gone' ? 'gone' : 'restless';
    isKnownToRest = true;
    return (await isRight()) ? 'right' : 'wrong';
  };
}

/** Where a key must take focus among items that wrap around. */
export function destinationOf(
  move: 'Home' | 'End' | '+' | '-',
  from: number,
  count: number,
): number {
  const destinations = {Home: 0, End: count - 1, '+': from + 1, '-': from + count - 1};
  return destinations[move] % count;
}
