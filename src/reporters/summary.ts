import type {TrendPoint} from '../model/history.js';
import type {RunSummary} from '../model/overview.js';
import {isNews} from '../model/report/findings.js';
import {type A11yMeasurements, gravestFirst, type Quality} from '../model/report/quality.js';
import type {Report} from '../model/report/report.js';
import {clipLegibly, counted, grouped} from '../model/wording.js';

export function summarise(report: Report): RunSummary {
  const {run, quality, history} = report;
  return {
    jobId: report.id,
    series: run.series,
    runId: run.id,
    folder: run.folder,
    startedAt: run.startedAt,
    elapsedMs: run.elapsedMs,
    url: clipLegibly(report.target.url ?? report.checkpoints?.[0]?.url ?? '', 2000),
    verdict: report.verdict,
    reasons: gravestFirst(report.verdictReasons)
      .slice(0, 5)
      .map(({effect, message}) => ({effect, message: clipLegibly(message, 400)})),
    warnings: warningsOf(report),
    checks: {
      a11y: quality.a11y.status,
      vitals: quality.vitals.status,
      visual: quality.visual.status,
    },
    findings: quality.a11y.measurements,
    newFindings: new Set(report.findings.filter(isNews).map(({id}) => id)).size,
    fixedFindings: history?.fixed.length ?? 0,
    previousVerdict: history?.earlier.at(-1)?.verdict ?? null,
    ...(report.pages && {pages: report.pages.length}),
    ...(history?.lostPages && {lostPages: history.lostPages.count}),
    ...(report.verdictReasons.some(({effect}) => effect === 'inconclusive') && {isPartial: true}),
    ...(history?.profile && {profile: history.profile}),
  };
}

export function isWarned({verdict, warnings}: RunSummary): boolean {
  return verdict === 'passed' && warnings.length > 0;
}

/** The verdict as people must see it: `passed with warnings (12 findings, 4 serious; 1 fixed)`. */
export function verdictLabel(summary: RunSummary): string {
  const {verdict, warnings} = summary;
  const notes = [
    ...(isWarned(summary) ? warnings : [lossLabel(summary.lostPages)]),
    changeLabel(summary),
  ]
    .filter(Boolean)
    .join('; ');
  return `${isWarned(summary) ? 'passed with warnings' : verdict}${notes && ` (${notes})`}`;
}

/** `1 new finding, 3 fixed`; `""` if nothing has changed, or in a series' first run. */
export function changeLabel({previousVerdict, newFindings, fixedFindings}: RunSummary): string {
  const changes = [
    newFindings > 0 && counted(newFindings, 'new finding'),
    fixedFindings > 0 && `${grouped(fixedFindings)} fixed`,
  ];
  return previousVerdict ? changes.filter(Boolean).join(', ') : '';
}

/** `3 pages lost`, or `""`. */
export function lossLabel(lostPages: number | undefined): string {
  return lostPages ? `${counted(lostPages, 'page')} lost` : '';
}

export function trendPointOf(report: Report): TrendPoint {
  const {run, verdict, verdictReasons, quality, history} = report;
  return {
    runId: run.id,
    startedAt: run.startedAt,
    verdict,
    warned: verdict === 'passed' && verdictReasons.length > 0,
    failures: failuresIn(quality.a11y.measurements),
    upgraded: history?.upgraded ?? [],
  };
}

/** Approving findings does not make a trend fall. */
export function failuresIn(counts: A11yMeasurements | null): number | null {
  return counts && counts.total + (counts.approved ?? 0) + (counts.addedRule ?? 0);
}

function warningsOf({quality, verdictReasons, history}: Report): string[] {
  const warnings = (['a11y', 'vitals', 'visual'] as const).flatMap(name => {
    const {status} = quality[name];
    if (status === 'unavailable') return `${name} check unavailable`;
    return status === 'warning' ? breaches[name](quality) : [];
  });
  const others = verdictReasons.filter(
    ({effect, source}) => effect === 'warning' && source !== 'history' && !(source in quality),
  );
  if (history?.lostPages) warnings.push(lossLabel(history.lostPages.count));
  return others.length > 0 ? [...warnings, counted(others.length, 'caution')] : warnings;
}

const breaches: Record<keyof Quality, (quality: Quality) => string> = {
  a11y: ({a11y: {measurements}}) =>
    `${counted(measurements?.total ?? 0, 'finding')}, ${grouped(measurements?.serious ?? 0)} serious`,
  vitals: ({vitals: {measurements, policy}}) => {
    const {lcpMs, cls} = measurements ?? {};
    return [
      lcpMs && lcpMs > policy.lcpMaxMs && `LCP ${grouped(Math.round(lcpMs))} ms`,
      cls && cls > policy.clsMax && `CLS ${Number(cls.toFixed(3))}`,
    ]
      .filter(Boolean)
      .join(', ');
  },
  visual: ({visual: {measurements}}) =>
    `${counted((measurements?.changed ?? 0) + (measurements?.resized ?? 0), 'image')} changed`,
};
