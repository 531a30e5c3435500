import {carry} from '../analysis/history/compare.js';
import {SiteFindings} from '../analysis/site-findings.js';
import type {Past} from '../model/history.js';
import type {Job} from '../model/job/job.js';
import {type Finding, isNews} from '../model/report/findings.js';
import type {History} from '../model/report/history.js';
import {gravestFirst} from '../model/report/quality.js';
import {formatVersion, type Report, type RunRecord} from '../model/report/report.js';
import type {CapHit, PageEntry, SkippedPage} from '../model/report/site.js';
import {seriesOf} from '../model/time.js';
import {clipLegibly, counted} from '../model/wording.js';
import {describeBaseline, remember, upgradedEngines} from './history.js';
import {SiteChecks} from './site/checks.js';
import {FormerFindings} from './site/former-findings.js';
import {SiteJobData} from './site/job-data.js';
import {SiteReasons} from './site/reasons.js';
import {verdictOf} from './verdict.js';

/** How a job of many pages ended. Its texts must be free of secrets. */
export interface SiteEnding {
  run: Pick<RunRecord, 'id' | 'folder' | 'worker' | 'startedAt' | 'elapsedMs'>;
  skipped?: SkippedPage[];
  caps?: CapHit[];
  /** Whatever else leaves the list of pages in doubt, such as a sitemap that could not be read. */
  doubts?: string[];
  warnings?: string[];
}

/** Takes each page's report as it ends, keeps a small digest, and gives the job's report. */
export class SiteTally {
  readonly #job: Job;
  readonly #past: Past | undefined;
  readonly #pages: PageEntry[] = [];
  readonly #visited = new Set<string>();
  readonly #findings: SiteFindings;
  readonly #checks: SiteChecks;
  readonly #reasons = new SiteReasons();
  readonly #jobData = new SiteJobData();
  readonly #fixed = new FormerFindings();
  readonly #notRetested = new FormerFindings();
  #idleWaivers: Report['idleWaivers'];
  #isCandidate = true;

  /** `job` is as reports may show it. Each page must have been run with the same `past`. */
  constructor(job: Job, past: Past | undefined) {
    this.#job = job;
    this.#past = past;
    this.#findings = new SiteFindings(job.execution.quality.a11y);
    this.#checks = new SiteChecks(job);
  }

  /**
   * Call once for each page that counts, also for one that is read back from disk, but not for a
   * discovered dead link. The page is the report's `target.url`. `path` is that of its report.json
   * in the run's folder; its report.html, and the paths in it, are relative to that file's folder.
   */
  add(report: Report, path: string | null): void {
    const page = this.#pages.push(entryOf(report, path)) - 1;
    const url = report.target.url ?? '';
    const folder = path?.replace(/[^/]*$/, '') ?? '';
    const past = this.#past;
    const comparison = past && remember(report, report.findings, report.verdictReasons, past);
    if (comparison) {
      this.#visited.add(comparison.pageKey);
      this.#fixed.add(comparison.fixed, url);
      this.#notRetested.add(comparison.notRetested, url);
    }
    this.#findings.add(report, {page, folder, isNewPage: comparison?.isNewPage ?? true});
    this.#checks.add(report.quality, url, folder);
    this.#reasons.add(report.verdictReasons, url);
    this.#jobData.add(report);
    this.#isCandidate &&= report.findingsBaseline?.isCandidate === true;
    if (report.idleWaivers) {
      const {expired, unused} = report.idleWaivers;
      const idleSoFar = new Set(this.#idleWaivers?.unused ?? unused);
      this.#idleWaivers = {expired, unused: unused.filter(position => idleSoFar.has(position))};
    }
  }

  finish({run, skipped = [], caps = [], doubts = [], warnings = []}: SiteEnding): Report {
    const job = this.#job;
    const gaps = [
      ...doubts,
      ...caps.filter(({setByJob}) => !setByJob).map(({message}) => message),
      ...(this.#pages.length === 0 ? ['No page was tested.'] : []),
    ];
    const {findings, omitted} = this.#findings.list();
    const quality = this.#checks.finish(this.#findings.measure(), gaps);
    const verdictReasons = this.#reasons.finish(quality, gaps);
    const notes =
      omitted > 0
        ? [
            `The pages' own reports list ${counted(omitted, 'more finding')}, for which this one has no room.`,
          ]
        : [];
    const past = this.#past;
    const {baseline} = past ?? {};
    return {
      formatVersion,
      ...job,
      run: {...run, series: seriesOf(job), versions: this.#jobData.versions},
      jobData: this.#jobData.finish(job, run, [...warnings, ...notes]),
      pages: this.#pages,
      skipped,
      caps,
      findings,
      ...(past && {history: this.#history(past, run.startedAt)}),
      ...(baseline && {
        findingsBaseline: describeBaseline(baseline, this.#isCandidate && gaps.length === 0),
      }),
      ...(this.#idleWaivers && {idleWaivers: this.#idleWaivers}),
      quality,
      verdict: verdictOf(verdictReasons),
      verdictReasons,
    };
  }

  #history(past: Past, startedAt: string): History {
    for (const pageKey of past.pageKeys()) {
      const memory = this.#visited.has(pageKey) ? undefined : past.recall(pageKey);
      if (!memory) continue;
      const findings = carry(memory.findings, startedAt);
      this.#visited.add(pageKey);
      this.#notRetested.add(findings, memory.url);
      if (findings.length > 0) past.keep(pageKey, {...memory, findings});
    }
    const isGone = (id: string): boolean => !this.#findings.has(id);
    return {
      earlier: past.earlier,
      upgraded: upgradedEngines(past, this.#jobData.versions.engines),
      fixed: this.#fixed.list(isGone),
      notRetested: this.#notRetested.list(isGone),
    };
  }
}

function entryOf(report: Report, path: string | null): PageEntry {
  const {target, verdict, verdictReasons, findings, quality, checkpoints} = report;
  const distinct = (some: Finding[]): number => new Set(some.map(({id}) => id)).size;
  const [reason] = gravestFirst(verdictReasons);
  return {
    url: target.url ?? '',
    verdict,
    report: path,
    title: clipLegibly(checkpoints?.[0]?.title ?? '', 160),
    ...(reason && {reason: clipLegibly(reason.message, 240)}),
    findings: {
      counted: quality.a11y.measurements?.total ?? null,
      new: distinct(findings.filter(isNews)),
      all: distinct(findings),
    },
  };
}
