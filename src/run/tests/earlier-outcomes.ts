import {classify, findRule} from '../../analysis/classify.js';
import {subjectOf} from '../../analysis/detections.js';
import {observedTests} from '../../analysis/observed-tests.js';
import type {ElementFacts} from '../../model/element-facts.js';
import type {Report, ReportedTest} from '../../model/report/report.js';
import type {Outcome} from '../../model/report/results.js';

/** What other engines said of the defect that one of our rules reports, by the element's path. */
export function earlierOutcomes(
  acts: ReportedTest[],
  catalog: NonNullable<Report['catalog']>,
  facts: Map<string, ElementFacts> | undefined,
  ruleID: string,
): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  const ours = findRule('dropkerb', ruleID)?.defect;
  for (const {act, instances} of observedTests(acts)) {
    for (const instance of instances) {
      const entry = catalog[instance.catalogIndex ?? ''];
      if (!entry || findRule(act.which, instance.ruleID, instance.reasonID)?.defect !== ours)
        continue;
      const {defect, reliable} = classify(act.which, instance, entry);
      const convicts = instance.outcome === 'failed' && reliable;
      const subject = subjectOf({
        defect,
        pathID: entry.pathID,
        identity: {facts: facts?.get(entry.pathID)},
      });
      if (convicts || !outcomes.has(subject))
        outcomes.set(subject, convicts ? 'failed' : 'cantTell');
    }
  }
  return outcomes;
}
