import {isUpTo} from '../analysis/wcag.js';
import {groupBy} from '../model/collections.js';
import type {A11yPolicy} from '../model/job/quality.js';
import {type Finding, type Impact, impacts} from '../model/report/findings.js';
import type {A11yMeasurements, VerdictReason} from '../model/report/quality.js';
import type {Observations} from '../model/report/report.js';
import {counted} from '../model/wording.js';
import {coverageOf} from './a11y-coverage.js';
import type {Judgement} from './check.js';

/** A finding that stands differently at two checkpoints has the earlier of these. */
const standings = ['counts', 'needsReview', 'waived', 'beyondLevel'] as const;
type Standing = (typeof standings)[number];

export function judgeA11y(
  policy: A11yPolicy,
  observations: Observations,
  findings: Finding[],
  setbacks: VerdictReason[],
): Judgement<A11yMeasurements, string> {
  const byStanding = distinctByStanding(findings, policy);
  const counting = byStanding.get('counts') ?? [];
  const byImpact = Object.fromEntries(
    impacts.map(impact => [impact, counting.filter(finding => finding.impact === impact).length]),
  ) as Record<Impact, number>;
  const measurements: A11yMeasurements = {
    total: counting.length,
    serious: byImpact.serious + byImpact.critical,
    byImpact,
    waived: byStanding.get('waived')?.length ?? 0,
    needsReview: byStanding.get('needsReview')?.length ?? 0,
    beyondLevel: byStanding.get('beyondLevel')?.length ?? 0,
  };
  const {hasResults, gaps} = coverageOf(observations, policy, counting, setbacks);
  return {
    breaches: breachesOf(measurements, policy),
    gaps,
    summary: summaryOf(measurements, policy),
    measurements: hasResults ? measurements : null,
    evidence: counting.map(finding => finding.id),
  };
}

function distinctByStanding(findings: Finding[], policy: A11yPolicy): Map<Standing, Finding[]> {
  const standingOf = ({waived, level, outcome}: Finding): Standing => {
    if (waived) return 'waived';
    if (!isUpTo(level, policy.level)) return 'beyondLevel';
    return outcome === 'failed' ? 'counts' : 'needsReview';
  };
  const rank = (finding: Finding): number => standings.indexOf(standingOf(finding));
  const relevant = findings.filter(finding =>
    finding.engines.some(({tool}) => policy.engines?.includes(tool) ?? true),
  );
  const distinct = [...groupBy(relevant, finding => finding.id).values()].map(repeats =>
    repeats.reduce((one, other) => (rank(other) < rank(one) ? other : one)),
  );
  return groupBy(distinct, standingOf);
}

function breachesOf({serious, total}: A11yMeasurements, policy: A11yPolicy): string[] {
  const bounds = [
    [serious, policy.maxSerious, 'serious or critical accessibility finding'],
    [total, policy.maxTotal, 'accessibility finding'],
  ] as const;
  return bounds
    .filter(([count, most]) => most !== undefined && count > most)
    .map(([count, most, noun]) => {
      return `${counted(count, noun)} up to level ${policy.level}; the limit is ${most}.`;
    });
}

function summaryOf({total, serious, needsReview}: A11yMeasurements, {level}: A11yPolicy): string {
  const found =
    total === 0
      ? `No failed finding up to level ${level}.`
      : `${counted(total, 'finding')} up to level ${level} (${serious} serious), within the limits.`;
  return needsReview === 0
    ? found
    : `${found} ${counted(needsReview, 'finding needs', 'findings need')} review.`;
}
