import type {Violation} from '../output.page.js';
import type {Controls} from './controls.js';

/** `gone` and `restless` say that the widget cannot be tried. */
export type KeyVerdict = 'right' | 'wrong' | 'gone' | 'restless';

export const restlessDoubt = {
  what: 'The page keeps redrawing or moving the widget, so its keys could not be tried.',
  uncertainty: 'runtime-dependent',
} satisfies Omit<Violation, 'element'>;

/** Gives a function that tries a key on one widget, and tries again if the page got in the way. */
export function keyTrials(
  {probes}: Controls,
  itemCount: number,
): (isRight: () => Promise<boolean>) => Promise<KeyVerdict> {
  let isKnownToRest = false;
  return async isRight => {
    if (await isRight()) return 'right';
    const disturbance = await probes.disturbance(itemCount, !isKnownToRest);
    if (disturbance === 'none') return 'wrong';
    if (disturbance !== 'once') return disturbance === 'gone' ? 'gone' : 'restless';
    isKnownToRest = true;
    return (await isRight()) ? 'right' : 'wrong';
  };
}
