import {markApproved, ruleListsOf} from '../analysis/history/approved.js';
import {compareWithPast, type PageChanges, versionsThatRan} from '../analysis/history/compare.js';
import type {EngineId} from '../model/engines.js';
import type {KnownFinding, PageMemory, SeriesHistory} from '../model/history.js';
import type {Finding} from '../model/report/findings.js';
import type {FindingsBaseline, FormerFinding, History} from '../model/report/history.js';
import type {VerdictReason} from '../model/report/quality.js';
import {isPageOfSite, type Observations} from '../model/report/report.js';
import {lostContentReason} from './losses.js';

/** Gives one page's findings their `state` and `baseline`, and tells what has gone. */
export function applyHistory(
  observations: Observations,
  findings: Finding[],
  runReasons: VerdictReason[],
  past: SeriesHistory,
): {findings: Finding[]; history: History; losses: VerdictReason[]} {
  const changes = remember(observations, findings, runReasons, past);
  const {pageKey, states, fixed, notRetested, losses, memory} = changes;
  const versions = versionsThatRan(observations);
  const compared = findings.map(finding => ({...finding, ...states.get(finding.id)}));
  const approved = past.baseline?.approved;
  return {
    findings: approved ? markApproved(compared, approved, {key: pageKey, versions}) : compared,
    losses: losses.map(loss => lostContentReason(loss, observations)),
    history: {
      profile: past.profile,
      earlier: isPageOfSite(observations.run) ? past.earlier.slice(-1) : past.earlier,
      upgraded: upgradedEngines(past, versions),
      fixed: fixed.map(finding => toFormer(finding, memory.url)),
      notRetested: notRetested.map(finding => toFormer(finding, memory.url)),
    },
  };
}

/** Compares a page with the past, and leaves there what the next run needs. Repeating it is safe. */
export function remember(
  observations: Observations,
  findings: Finding[],
  reasons: VerdictReason[],
  past: SeriesHistory,
): PageChanges {
  const changes = compareWithPast(observations, findings, past, reasons);
  const {pageKey, memory, isNewPage} = changes;
  const versions = versionsThatRan(observations);
  // A page that has never been tested stays a new one.
  if (!isNewPage || Object.keys(versions).length > 0) {
    past.keep(pageKey, memory, past.baseline && ruleListsOf(versions));
  }
  return changes;
}

export function upgradedEngines(
  {engines}: SeriesHistory,
  versions: PageMemory['engines'],
): string[] {
  return Object.entries(versions)
    .filter(([tool, version]) => (engines[tool as EngineId] ?? version) !== version)
    .map(([tool]) => tool);
}

export function toFormer(finding: KnownFinding, url: string): FormerFinding {
  const {id, defect, title, outcome, impact, level, selector} = finding;
  return {id, defect, title, outcome, impact, level, url, ...(selector && {selector})};
}

export function describeBaseline(
  {key, approved, fault}: NonNullable<SeriesHistory['baseline']>,
  isCandidate: boolean,
): FindingsBaseline {
  return {key, approved: approved ? 'present' : fault ? 'unreadable' : 'none', isCandidate};
}
