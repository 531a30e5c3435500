import {groupBy, unique} from '../model/collections.js';
import type {Evidence} from '../model/evidence.js';
import {pathToCss} from '../model/paths.js';
import {type Finding, impacts} from '../model/report/findings.js';
import type {Observations} from '../model/report/report.js';
import {shortHash} from '../system/names.js';
import {type Claim, claimsOf} from './claims.js';
import {type Case, mergeClaims} from './merge-claims.js';
import {isUpTo} from './wcag.js';

/** One finding for each defect on each element at each checkpoint, in no particular order. */
export function findingsOf(
  observations: Observations,
  identities: Evidence['identities'],
): Finding[] {
  return mergeClaims(claimsOf(observations, identities)).map(toFinding);
}

function toFinding({lead, failed, claims}: Case): Finding {
  const {defect, url, checkpoint, pathID, identity} = lead;
  const {catalogIndex} = lead.instance;
  const selector = identity?.selector ?? pathToCss(pathID);
  // An ACT rule that an engine only had doubts about is not one that the element failed.
  const decisive = claims.filter(({instance}) => !failed || instance.outcome === 'failed');
  return {
    id: shortHash(JSON.stringify([pageOf(url), defect.name, elementOf(lead)]), 16),
    defect: defect.name,
    title: defect.title,
    help: defect.help,
    outcome: failed ? 'failed' : 'cantTell',
    impact: defect.impact,
    level: defect.level,
    wcag: [...defect.wcag],
    actRules: unique(decisive.flatMap(claim => claim.actRules)).sort(),
    url,
    checkpoint,
    ...(catalogIndex !== undefined && {catalogIndex}),
    ...(pathID && {pathID}),
    ...(selector && {selector}),
    engines: enginesOf(claims),
  };
}

/** Only the path, so that a preview on another origin has the findings of production. */
function pageOf(url: string): string {
  return URL.canParse(url) ? new URL(url).pathname : url;
}

function elementOf({defect, identity, pathID}: Claim): string {
  if (defect.blames !== 'document') return identity?.fingerprint ?? pathID;
  // Whichever element was cited, the selector leads to it through the same frames.
  return identity?.selector.split(' >>> ').slice(0, -1).join() ?? '';
}

function enginesOf(claims: Claim[]): Finding['engines'] {
  return [...groupBy(claims, ({tool, instance}) => `${tool} ${instance.ruleID}`)]
    .sort(([one], [other]) => compareText(one, other))
    .map(([, group]) => ({
      tool: group[0].tool,
      ruleID: group[0].instance.ruleID,
      what: unique(group.map(({instance}) => instance.what))
        .slice(0, 3)
        .join('; '),
    }));
}

/** What counts before what does not, then by impact; repeats of a defect follow in page order. */
export function mostImportantFirst(findings: Finding[]): Finding[] {
  const ranks: ((finding: Finding) => number)[] = [
    ({waived}) => Number(waived !== undefined),
    ({level}) => Number(!isUpTo(level, 'AA')),
    ({outcome}) => Number(outcome !== 'failed'),
    ({level}) => Number(level === 'advisory'),
    ({impact}) => -impacts.indexOf(impact),
  ];
  return findings.toSorted(
    (one, other) =>
      ranks.reduce((order, rank) => order || rank(one) - rank(other), 0) ||
      compareText(one.defect, other.defect) ||
      Number(one.catalogIndex ?? -1) - Number(other.catalogIndex ?? -1) ||
      (one.checkpoint ?? -1) - (other.checkpoint ?? -1) ||
      compareText(one.id, other.id),
  );
}

/** The same on every machine, as `localeCompare` is not. */
function compareText(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}
