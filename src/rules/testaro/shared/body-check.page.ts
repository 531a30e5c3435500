import {type ElementCheck, elementCheck, type RuleCheck} from '../../checks.page.js';

/** Testaro's selectors look only inside `body`. Ours also look into its open shadow trees. */
export function bodyCheck<Candidate extends Element = Element, Args extends unknown[] = []>(
  check: ElementCheck<Candidate, Args> & {candidates: string},
): RuleCheck<Args> {
  return elementCheck({...check, candidates: page => page.selectDeep(check.candidates)});
}
