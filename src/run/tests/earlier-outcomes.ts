import {classify, findRule} from '../../analysis/classify.js';
import {observedTests} from '../../analysis/observed-tests.js';
import type {Report, ReportedTest} from '../../model/report/report.js';
import type {Outcome} from '../../model/report/results.js';

/** What other engines said of the defect that one of our rules reports, by the element's path. */
export function earlierOutcomes(
  acts: ReportedTest[],
  catalog: NonNullable<Report['catalog']>,
  ruleID: string,
): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  const ours = findRule('dropkerb', ruleID)?.defect;
  for (const {act, instances} of observedTests(acts)) {
    for (const instance of instances) {
      const entry = catalog[instance.catalogIndex ?? ''];
      if (!entry || findRule(act.which, instance.ruleID, instance.reasonID)?.defect !== ours)
        continue;
      const convicts =
        instance.outcome === 'failed' && classify(act.which, instance, entry).reliable;
      if (convicts || !outcomes.has(entry.pathID))
        outcomes.set(entry.pathID, convicts ? 'failed' : 'cantTell');
    }
  }
  return outcomes;
}
