import {pathToFileURL} from 'node:url';
import type {PageMemory, Past, Reach, Rosters, SitePast} from '../model/history.js';
import {accountMaskOf} from '../model/job/account.js';
import type {Job} from '../model/job/job.js';
import {homeUrl} from '../model/job/moved.js';
import {isLoss, type TrendPoint} from '../model/report/history.js';
import type {Report} from '../model/report/report.js';
import type {RunFiles} from '../model/run-files.js';
import {seriesOf} from '../model/time.js';
import {trendPointOf} from '../reporters/summary.js';
import {candidatePath, findingsFile, readApproved, sharedIds} from './approved-findings.js';
import {ApprovedLosses, type Losses, lossesFileName} from './approved-losses.js';
import type {BaselineHome} from './baselines.js';
import {toJsonFile} from './files.js';
import {type HistoryRecord, historyFileName, pack, toHistoryFile, unpack} from './history-file.js';
import {pageReaderOf} from './last-run.js';
import {lastRunOf, readLatestHistory} from './latest-history.js';
import {profileOf} from './profile.js';
import {runFolder} from './stored-runs.js';

const runsInTrend = 60;

interface Sources extends Pick<Past, 'profile' | 'pageKey' | 'baseline' | 'readLastRun'> {
  own: HistoryRecord;
  others: HistoryRecord[];
  losses: ApprovedLosses;
}

/**
 * What a run knows of its series. A stored run must call `save` with its report before it is
 * published, or the next run will not know of it.
 */
export async function openPast(home: BaselineHome, job: Job, runId: string): Promise<StoredPast> {
  const {reportsDir, workingDir} = home;
  const [series, profile, pageKey] = [seriesOf(job), profileOf(job), pageKeying(job, workingDir)];
  const [{own, others}, baseline, losses] = await Promise.all([
    readLatestHistory({reportsDir, series, runId, profile, pageKey}),
    job.execution.quality.a11y.baseline === true ? readApproved(home, job) : undefined,
    ApprovedLosses.read(home, job),
  ]);
  return new StoredPast({
    ...{profile, pageKey, baseline, others, losses},
    own: own ?? {trend: [], engines: {}, shared: [], pages: new Map()},
    readLastRun: own
      ? pageReaderOf(reportsDir, runFolder(series, lastRunOf(own)))
      : async () => undefined,
  });
}

export class StoredPast implements Past {
  readonly profile: string;
  readonly earlier: TrendPoint[];
  readonly engines: Past['engines'];
  readonly shared: ReadonlySet<string>;
  readonly baseline: Past['baseline'];
  readonly site: SitePast;
  readonly pageKey: Past['pageKey'];
  readonly readLastRun: Past['readLastRun'];
  readonly #before: Map<string, string>;
  readonly #others: HistoryRecord[];
  readonly #losses: ApprovedLosses;
  readonly #next = new Map<string, string>();
  readonly #shrunk = new Map<string, NonNullable<PageMemory['shrunk']>>();
  readonly #rosters: Rosters = {};
  readonly #reaches: {kept: Reach | undefined; offered?: Reach};

  constructor({profile, pageKey, baseline, readLastRun, own, others, losses}: Sources) {
    this.profile = profile;
    this.earlier = own.trend;
    this.engines = own.engines;
    this.shared = new Set(own.shared);
    this.#before = own.pages;
    this.#others = others;
    this.#losses = losses;
    this.pageKey = pageKey;
    this.readLastRun = readLastRun;
    this.baseline = baseline;
    const reach = losses.reach(own.reach);
    this.#reaches = {kept: reach};
    this.site = {
      reach,
      keepReach: kept => Object.assign(this.#reaches, {kept}),
      offerReach: offered => Object.assign(this.#reaches, {offered}),
      kept: key => unpack(this.#next.get(key)),
    };
  }

  pageKeys(): Iterable<string> {
    return this.#before.keys();
  }

  recall(pageKey: string): PageMemory | undefined {
    const memory = unpack(this.#before.get(pageKey));
    return memory && this.#losses.memory(pageKey, memory);
  }

  keep(pageKey: string, {shrunk, ...memory}: PageMemory, rosters: Rosters = {}): void {
    this.#next.set(pageKey, pack(memory));
    if (shrunk) this.#shrunk.set(pageKey, shrunk);
    Object.assign(this.#rosters, rosters);
  }

  /** Writes what the next run needs, and what a person may approve, into the run's folder. */
  async save(report: Report, files: RunFiles): Promise<void> {
    const own: HistoryRecord = {
      profile: this.profile,
      trend: [...this.earlier, trendPointOf(report)].slice(-runsInTrend),
      engines: {...this.engines, ...report.run.versions.engines},
      shared: [...sharedIds(this.#idsByPage())],
      reach: this.#reaches.kept,
      pages: this.#next,
    };
    await files.write(historyFileName, toHistoryFile([own, ...this.#others]));
    if (report.verdictReasons.some(isLoss)) {
      const losses: Losses = {
        formatVersion: 1,
        key: this.#losses.key,
        reach: this.#reaches.offered,
        pages: [...this.#shrunk],
      };
      await files.write(lossesFileName, Buffer.from(toJsonFile(losses)));
    }
    if (!report.findingsBaseline?.isCandidate) return;
    const tested = (report.pages ?? [report.target]).map(({url = ''}) => this.pageKey(url));
    const candidate = findingsFile(this.#memories(new Set(tested)), this.#rosters, this.profile);
    await files.write(candidatePath(report.findingsBaseline.key), Buffer.from(candidate));
  }

  *#memories(pageKeys: Iterable<string>): Iterable<[string, PageMemory]> {
    for (const pageKey of pageKeys) {
      const memory = this.site.kept(pageKey);
      if (memory) yield [pageKey, memory];
    }
  }

  *#idsByPage(): Iterable<string[]> {
    for (const [, {findings}] of this.#memories(this.#next.keys())) {
      yield findings.map(({sharedId}) => sharedId);
    }
  }
}

/** Pages of the target's site lose their origin, files the working folder, and all the account's name. */
export function pageKeying(job: Job, workingDir?: string): Past['pageKey'] {
  const siteOf = ({host}: URL): string => host.replace(/^www\./, '');
  const target = homeUrl(job, job.target.url ?? '');
  const ownSite = URL.canParse(target) ? siteOf(new URL(target)) : undefined;
  const folder = workingDir && `${pathToFileURL(workingDir).href}/`;
  const mask = accountMaskOf(job) ?? String;
  return address => {
    if (folder && address.startsWith(folder)) return address.slice(folder.length - 1);
    if (!URL.canParse(address)) return address;
    const url = new URL(homeUrl(job, address));
    const page = mask(url.pathname + url.search + url.hash);
    return siteOf(url) === ownSite ? page : `//${url.host}${page}`;
  };
}
