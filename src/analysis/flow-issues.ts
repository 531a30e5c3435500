import {unique} from '../model/collections.js';
import type {EngineId} from '../model/engines.js';
import {isWithin} from '../model/paths.js';
import type {Catalog, FlowDelta, FlowIssue} from '../model/report/checkpoints.js';
import type {ObservedTest} from './observed-tests.js';

/** What the engines saw at one checkpoint. */
export interface CheckpointIssues {
  tests: ObservedTest[];
  tools: EngineId[];
  issues: Map<string, FlowIssue>;
}

export function issuesAt(tests: ObservedTest[], catalog: Catalog): CheckpointIssues {
  const issues = new Map<string, FlowIssue>();
  for (const {act, actIndex, instances} of tests) {
    for (const instance of instances) {
      const {ruleID, what, ordinalSeverity, outcome, catalogIndex} = instance;
      const entry = catalogIndex === undefined ? undefined : catalog[catalogIndex];
      const identity = {
        tool: act.which,
        ruleID,
        pathID: entry?.pathID ?? instance.pathID ?? '',
        startTag: entry?.startTag ?? '',
      };
      const key = JSON.stringify(Object.values(identity));
      const issue: FlowIssue = issues.get(key) ?? {
        ...identity,
        what,
        ordinalSeverity,
        outcome,
        count: 0,
        actIndexes: [],
      };
      // Testaro leaves the count out of some instances.
      issue.count += instance.count ?? 1;
      if (issue.actIndexes.at(-1) !== actIndex) issue.actIndexes.push(actIndex);
      issues.set(key, issue);
    }
  }
  return {tests, tools: unique(tests.map(({act}) => act.which)).sort(), issues};
}

export function compareIssues(
  before: CheckpointIssues,
  after: CheckpointIssues,
): Omit<FlowDelta, 'from' | 'to' | 'structure' | 'aria'> {
  const tools = before.tools.filter(tool => after.tools.includes(tool));
  const notObserved = unique([...before.tools, ...after.tools])
    .filter(tool => !tools.includes(tool))
    .sort();
  const added: FlowIssue[] = [];
  const persisted: FlowIssue[] = [];
  const removed: FlowIssue[] = [];
  const notRetested: FlowIssue[] = [];
  for (const [key, issue] of after.issues) {
    if (tools.includes(issue.tool)) (before.issues.has(key) ? persisted : added).push(issue);
  }
  for (const [key, issue] of before.issues) {
    if (!tools.includes(issue.tool) || after.issues.has(key)) continue;
    (wasRetested(issue, after.tests) ? removed : notRetested).push(issue);
  }
  return {tools, notObserved, added, persisted, removed, notRetested};
}

function wasRetested({tool, pathID}: FlowIssue, tests: ObservedTest[]): boolean {
  return tests.some(({act}) => {
    const scope = act.data?.scope;
    if (act.which !== tool) return false;
    return !scope?.applied || scope.pathIDs.some(root => isWithin(pathID, root));
  });
}
