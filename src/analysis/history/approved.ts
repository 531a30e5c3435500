import {ruleTables} from '../../engines/tables.js';
import {groupBy, unique} from '../../model/collections.js';
import type {EngineId} from '../../model/engines.js';
import type {ApprovedFindings, PageMemory, RuleLists} from '../../model/history.js';
import type {Finding} from '../../model/report/findings.js';
import {matchesWildcard} from '../../model/wildcard.js';
import {ownVersion} from '../../system/package.js';
import {bareId, findRule} from '../classify.js';
import {pairUp} from './matching.js';

/** Marks one page's failures that `a11y.baseline` does not count. */
export function markApproved(
  findings: Finding[],
  approved: ApprovedFindings,
  page: {key: string; versions: PageMemory['engines']},
): Finding[] {
  const failures = findings.filter(({outcome, waived}) => outcome === 'failed' && !waived);
  const distinct = [...groupBy(failures, ({id}) => id).values()];
  const ofPage = approved.pages.get(page.key);
  const matches = distinct.map(([{match}]) => match);
  const partners = pairUp(ofPage ?? [], matches);
  const marks = new Map<Finding, Finding['baseline']>();
  for (const [position, repeats] of distinct.entries()) {
    const isApproved = ofPage
      ? partners[position] !== undefined
      : approved.shared.has(repeats[0].sharedId);
    const rules = repeats.flatMap(({engines}) => engines).filter(({unsure}) => !unsure);
    const isOfAddedRules = (): boolean =>
      rules.every(({tool, ruleID}) => wasAdded(tool, ruleID, approved, page.versions));
    const mark = isApproved ? 'approved' : isOfAddedRules() ? 'added-rule' : undefined;
    for (const finding of repeats) marks.set(finding, mark);
  }
  return findings.map(finding => {
    const baseline = marks.get(finding);
    return baseline ? {...finding, baseline} : finding;
  });
}

/** Only a rule that the tables list now, and did not list then, is known to have been added. */
function wasAdded(
  tool: EngineId,
  ruleID: string,
  {engines}: ApprovedFindings,
  versions: PageMemory['engines'],
): boolean {
  const then = engines[tool];
  // Every release that has our own engine lists it, whether or not it ran.
  if (!then) return tool === 'dropkerb';
  if (then.version === versions[tool] || then.rules.length === 0) return false;
  const id = bareId(tool, ruleID);
  const isListed = findRule(tool, ruleID) !== undefined || rulesOf(tool).includes(id);
  return isListed && !then.rules.some(rule => matchesWildcard(id, rule));
}

/** The rules that each engine has, whether or not they found anything. */
export function ruleListsOf(versions: PageMemory['engines']): RuleLists {
  return Object.fromEntries(
    Object.entries({dropkerb: ownVersion(), ...versions}).map(([tool, version]) => [
      tool,
      {version, rules: rulesOf(tool as EngineId)},
    ]),
  );
}

function rulesOf(tool: EngineId): string[] {
  const keys = Object.keys(ruleTables[tool]?.rules ?? {});
  return unique(keys.map(key => key.replace(/\/\w+$/, ''))).sort();
}
