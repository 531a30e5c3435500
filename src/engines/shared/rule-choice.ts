import {type EngineId, engineFacts} from '../../model/engines.js';
import {Fault} from '../../model/errors.js';
import type {WcagLevel} from '../../model/job/quality.js';
import type {EngineTask} from '../engine.js';
import type {RuleRequest, RuleScan} from './rule-scan.page.js';

const levelsUpTo: Record<WcagLevel | 'all', WcagLevel[] | undefined> = {
  A: ['A'],
  AA: ['A', 'AA'],
  AAA: ['A', 'AA', 'AAA'],
  all: undefined,
};

export function ruleRequestOf({
  act,
  level = 'all',
  wantsNative,
}: EngineTask<EngineId>): RuleRequest {
  const rules = act.rules?.length ? act.rules : undefined;
  return {rules, levels: levelsUpTo[level], withExcerpts: wantsNative};
}

/** The rules that did not run, and why. Throws if none of those that the act names exists. */
export function rulePreventionsOf(
  {which, rules = []}: {which: EngineId; rules?: string[] | undefined},
  scans: RuleScan[],
): Record<string, string> {
  const known = new Set(scans.flatMap(scan => scan.known));
  const unknown = rules.filter(rule => !known.has(rule));
  const lacks = (names: string): string => `${engineFacts[which].name} has no rule ${names}.`;
  if (rules.length > 0 && unknown.length === rules.length)
    throw new Fault('prevented', lacks(unknown.join(', ')));
  return Object.fromEntries([
    ...unknown.map(rule => [rule, lacks(rule)]),
    ...scans.flatMap(({failures}) => Object.entries(failures)),
  ]);
}
