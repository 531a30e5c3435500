// Where our own rules have tested a state, they have the last word on what they test.

import type {DefectMapping} from '../defects/index.js';
import {ruleTables} from '../engines/tables.js';
import {groupBy} from '../model/collections.js';
import type {Observations, ReportedTest} from '../model/report/report.js';
import {type Detection, provesFailure, stateKeyOf, stateOf} from './detections.js';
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

export function settleDetections(detections: Detection[], observations: Observations): Detection[] {
  const ownTests = observedTests(observations.acts).flatMap(({act}) =>
    act.data?.cleared ? act : [],
  );
  const byState = groupBy(ownTests, act => stateKeyOf(stateOf(act, observations)));
  const rulings = new Map([...byState].map(([state, acts]) => [state, rulingsOf(acts)]));
  return detections.flatMap(detection => {
    const ofState = detection.tool !== 'dropkerb' && rulings.get(stateKeyOf(detection));
    return ofState ? settle(detection, ofState) : detection;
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
function settle(detection: Detection, {defectsByActRule, cleared}: Rulings): Detection[] {
  const isCleared = cleared.has(`${detection.defect.name} ${detection.pathID}`);
  if (isCleared && !provesFailure(detection)) return [];
  const settled = {...detection, reliable: detection.reliable && !isCleared};
  // Engines' rules are looser than the ACT rules that they name. They may still raise a question.
  const actRules = detection.actRules.filter(id => {
    const defects = defectsByActRule.get(id);
    return !defects || (defects.has(detection.defect.name) && !provesFailure(settled));
  });
  return [{...settled, actRules}];
}
