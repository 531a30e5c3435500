import {groupBy, unique} from '../model/collections.js';
import {type Finding, type Impact, impacts} from '../model/report/findings.js';
import type {Report} from '../model/report/report.js';
import {type Standing, standings} from '../model/view/data.js';

/** One finding id, however many checkpoints show it. */
export interface DistinctFinding {
  /** The gravest sighting. */
  finding: Finding;
  standing: Standing;
  /** Those with this standing: a doubt at another checkpoint is not a failure there. */
  sightings: Finding[];
  /** Each engine rule behind those sightings. */
  engines: Finding['engines'];
  /** The names of the checkpoints that show it. */
  places: string[];
  /** Empty where the engine named no element. */
  selector: string;
  markup: string;
  text: string;
}

/** The repeats of one defect that have the same standing. They share a fix. */
export interface DefectGroup extends Pick<Finding, 'defect' | 'title' | 'help' | 'level' | 'wcag'> {
  standing: Standing;
  /** The gravest among its findings. */
  impact: Impact;
  findings: DistinctFinding[];
}

const levels: Finding['level'][] = ['A', 'AA', 'AAA', 'advisory'];

/** The report's findings in the order in which to fix them: by standing, impact and number. */
export function groupDefects(report: Report): DefectGroup[] {
  const standingOf = standingsIn(report);
  const distinct = [...groupBy(report.findings, ({id}) => id).values()]
    .map(sightings => merge(report, sightings, standingOf))
    .sort((a, b) => byImpact(a.finding, b.finding));
  return [...groupBy(distinct, ({standing, finding}) => `${standing} ${finding.defect}`).values()]
    .map(findings => {
      const [{standing, finding}] = findings;
      const {defect, title, help, level, impact} = finding;
      const wcag = unique(findings.flatMap(each => each.finding.wcag));
      return {defect, title, help, level, wcag, impact, standing, findings};
    })
    .sort((a, b) => byStanding(a, b) || byImpact(a, b) || b.findings.length - a.findings.length);
}

/** Whether findings of this standing are certain failures within the level, and not waived. */
export function needsFix({standing}: {standing: Standing}): boolean {
  return standing === 'counted' || standing === 'uncounted';
}

/** A checkpoint's name or, for a test act with its own target, that page's URL. */
export function placeOf(
  report: Report,
  {checkpoint, url}: Pick<Finding, 'checkpoint' | 'url'>,
): string {
  return (checkpoint !== null && report.checkpoints?.[checkpoint]?.name) || url;
}

function standingsIn({quality: {a11y}}: Report): (finding: Finding) => Standing {
  const counted = new Set(a11y.evidence);
  return ({id, waived, outcome, level}) => {
    if (waived) return 'waived';
    if (levels.indexOf(level) > levels.indexOf(a11y.policy.level)) return 'beyond';
    if (outcome === 'cantTell') return 'review';
    return counted.has(id) ? 'counted' : 'uncounted';
  };
}

function merge(
  report: Report,
  all: [Finding, ...Finding[]],
  standingOf: (finding: Finding) => Standing,
): DistinctFinding {
  const {finding, standing} = all
    .map(finding => ({finding, standing: standingOf(finding)}))
    .reduce((a, b) => ((byStanding(a, b) || byImpact(a.finding, b.finding)) <= 0 ? a : b));
  const sightings = all.filter(sighting => standingOf(sighting) === standing);
  const rules = groupBy(
    [finding, ...sightings].flatMap(({engines}) => engines),
    ({tool, ruleID}) => `${tool} ${ruleID}`,
  );
  const entry = report.catalog?.[finding.catalogIndex ?? ''];
  return {
    finding,
    standing,
    sightings,
    engines: [...rules.values()].map(([first]) => first),
    places: unique(sightings.map(sighting => placeOf(report, sighting))),
    selector: finding.selector ?? finding.pathID ?? '',
    markup: entry?.startTag ?? '',
    text: entry?.text ?? '',
  };
}

function byStanding(a: {standing: Standing}, b: {standing: Standing}): number {
  return standings.indexOf(a.standing) - standings.indexOf(b.standing);
}

function byImpact(a: {impact: Impact}, b: {impact: Impact}): number {
  return impacts.indexOf(b.impact) - impacts.indexOf(a.impact);
}
