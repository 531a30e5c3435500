import {type Check, type ElementCheck, elementCheck} from '../../checks.page.js';

/** Testaro's selectors look only inside `body`. Ours also look into its open shadow trees. */
export function bodyCheck<Candidate extends Element = Element, Args extends unknown[] = []>(
  check: ElementCheck<Candidate, Args> & {candidates: string},
): Check<Args> {
  return elementCheck({...check, candidates: page => page.selectDeep(check.candidates)});
}
