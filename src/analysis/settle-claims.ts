// Where our own rules have tested a state, they have the last word on what they test.

import type {DefectMapping} from '../defects/index.js';
import {ruleTables} from '../engines/tables.js';
import {groupBy} from '../model/collections.js';
import type {Observations, ReportedTest} from '../model/report/report.js';
import {type Claim, convicts, stateKeyOf, stateOf} from './claims.js';
import {observedTests} from './observed-tests.js';

interface Rulings {
  /** The defects under which our rules report each ACT rule that they tested. */
  defectsByActRule: Map<string, Set<string>>;
  /** Defects and the elements that were found to be free of them. */
  cleared: Set<string>;
}

const rowsByRule = groupBy(Object.entries(ruleTables.dropkerb?.rules ?? {}), ([key]) =>
  key.replace(/\/.*/, ''),
);

export function settleClaims(claims: Claim[], observations: Observations): Claim[] {
  const ownTests = observedTests(observations.acts).flatMap(({act}) =>
    act.data?.cleared ? act : [],
  );
  const byState = groupBy(ownTests, act => stateKeyOf(stateOf(act, observations)));
  const rulings = new Map([...byState].map(([state, acts]) => [state, rulingsOf(acts)]));
  return claims.flatMap(claim => {
    const ofState = claim.tool !== 'dropkerb' && rulings.get(stateKeyOf(claim));
    return ofState ? settle(claim, ofState) : claim;
  });
}

function rulingsOf(acts: ReportedTest[]): Rulings {
  const rulings: Rulings = {defectsByActRule: new Map(), cleared: new Set()};
  const note = ({defect, act = []}: DefectMapping, pathIDs: string[]): void => {
    for (const pathID of pathIDs) rulings.cleared.add(`${defect} ${pathID}`);
    for (const id of act) {
      rulings.defectsByActRule.set(id, new Set(rulings.defectsByActRule.get(id)).add(defect));
    }
  };
  for (const [ruleID, pathIDs] of acts.flatMap(({data}) => Object.entries(data?.cleared ?? {}))) {
    for (const [, row] of rowsByRule.get(ruleID) ?? []) note(row, pathIDs);
  }
  return rulings;
}

/** On a cleared element a doubt is answered, and a failure is in dispute. */
function settle(claim: Claim, {defectsByActRule, cleared}: Rulings): Claim[] {
  const isCleared = cleared.has(`${claim.defect.name} ${claim.pathID}`);
  if (isCleared && !convicts(claim)) return [];
  const settled = {...claim, reliable: claim.reliable && !isCleared};
  // Engines' rules are looser than the ACT rules that they name. They may still raise a question.
  const actRules = claim.actRules.filter(id => {
    const defects = defectsByActRule.get(id);
    return !defects || (defects.has(claim.defect.name) && !convicts(settled));
  });
  return [{...settled, actRules}];
}
