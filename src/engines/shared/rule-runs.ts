import type {IndexedPage} from '../../browser/indexed-page.js';
import {groupBy} from '../../model/collections.js';
import type {ScopeRecord, Unseen} from '../../model/report/results.js';
import {defaultSeverity} from '../../rules/metadata.js';
import type {Violation} from '../../rules/output.page.js';
import type {Rule} from '../../rules/rule-set.js';
import type {RuleRun} from '../../rules/runner.js';
import type {Citation} from '../engine.js';
import {unseenFrames, unseenShadowTrees} from './frames.js';

/** One for each violation, or without items one for each severity. */
export function citationsOf({rule, result}: RuleRun, withItems: boolean): Citation[] {
  const citation = ({
    what = rule.summary,
    uncertainty = rule.uncertainty,
    severity,
    reasonID,
    element,
    count,
  }: Violation): Citation => ({
    ruleID: rule.id,
    what,
    ordinalSeverity: severity ?? rule.severities?.[0] ?? defaultSeverity,
    ...(uncertainty ? {outcome: 'cantTell', uncertainty} : {outcome: 'failed'}),
    ...(reasonID && {reasonID}),
    element,
    count,
  });
  const violations = result?.violations ?? [];
  if (withItems || rule.neverSummarised) return violations.map(citation);
  return [...groupBy(violations, one => citation(one).ordinalSeverity)]
    .sort(([one], [other]) => one - other)
    .map(([severity, group]) => {
      const total = group.reduce((sum, {count = 1, weight = count}) => sum + weight, 0);
      return citation({severity, element: rule.summaryCites, count: total});
    });
}

export function preventionsOf(runs: RuleRun[]): Record<string, string> {
  return Object.fromEntries(
    runs.flatMap(({rule, prevention}) => (prevention === undefined ? [] : [[rule.id, prevention]])),
  );
}

export function scopeWithRules(scope: ScopeRecord, runs: RuleRun[]): ScopeRecord {
  const idsOf = (fits: (rule: Rule) => boolean): string[] =>
    runs.filter(({rule}) => fits(rule)).map(({rule}) => rule.id);
  return {
    ...scope,
    localRules: idsOf(({local}) => local === true),
    pageRules: idsOf(({local}) => !local),
  };
}

/** What the rules say that they left out, each gap once. */
export function leftOutBy(runs: RuleRun[]): Unseen[] {
  const gaps = runs.flatMap(({result}) => result?.unseen ?? []);
  return [...groupBy(gaps, ({pathID, reason}) => `${pathID} ${reason}`).values()].map(
    ([first]) => first,
  );
}

/** The frames that failed, and the frames and shadow trees that only local rules enter. */
export function unseenBy(runs: RuleRun[], page: IndexedPage): Unseen[] {
  const unseen = leftOutBy(runs);
  if (runs.every(({rule}) => rule.local)) return unseen;
  const frameGap = 'In frames, only the rules that judge single elements are run.';
  const shadowGap = 'Most rules that compare elements do not look into shadow trees.';
  return [...unseen, ...unseenFrames(page, frameGap), ...unseenShadowTrees(page, shadowGap)];
}
