// Each run leaves all that the next one needs in one small file, so older runs can be deleted.
import {pathToFileURL} from 'node:url';
import {deflateSync, inflateSync} from 'node:zlib';
import * as z from 'zod';
import {
  engineVersions,
  type PageMemory,
  type Past,
  pageMemory,
  type Rosters,
} from '../model/history.js';
import type {Job} from '../model/job/job.js';
import {homeUrl} from '../model/job/moved.js';
import type {TrendPoint} from '../model/report/history.js';
import type {Report} from '../model/report/report.js';
import type {RunFiles} from '../model/run-files.js';
import {seriesOf} from '../model/time.js';
import {trendPointOf} from '../reporters/summary.js';
import {candidatePath, findingsFile, readApproved, sharedIds} from './approved-findings.js';
import type {BaselineHome} from './baselines.js';
import {readInside} from './files.js';
import {pageReaderOf} from './last-run.js';
import {listRuns, runFolder} from './stored-runs.js';

const fileName = 'history.ndjson';
const runsInTrend = 60;
/** How far back to look when the latest files are damaged. */
const runsToTry = 10;

/** The first line. Each further line is a page, since all of them may not fit in one string. */
const header = z.object({
  formatVersion: z.literal(1),
  trend: z.array(
    z.object({
      runId: z.string(),
      startedAt: z.iso.datetime(),
      verdict: z.enum(['passed', 'failed', 'inconclusive']),
      warned: z.boolean(),
      failures: z.number().min(0).nullable(),
      upgraded: z.array(z.string()),
    }),
  ),
  engines: engineVersions,
  shared: z.array(z.string()),
  pageCount: z.number(),
});
const pageLine = z.tuple([z.string(), z.string()]);

interface HistoryFile extends Pick<z.infer<typeof header>, 'trend' | 'engines' | 'shared'> {
  /** Each page's memory is packed by itself, so that only the page at hand takes up room. */
  pages: Map<string, string>;
  readLastRun?: Past['readLastRun'];
}

/**
 * What a run knows of its series. A stored run must call `save` with its report before it is
 * published, or the next run will not know of it.
 */
export async function openPast(home: BaselineHome, job: Job, runId: string): Promise<StoredPast> {
  const [file, baseline] = await Promise.all([
    readLatest(home.reportsDir, seriesOf(job), runId),
    job.execution.quality.a11y.baseline === true ? readApproved(home, job) : undefined,
  ]);
  return new StoredPast(file, pageKeying(job, home.workingDir), baseline);
}

async function readLatest(reportsDir: string, series: string, runId: string): Promise<HistoryFile> {
  const others = (await listRuns(reportsDir, series)).filter(other => other !== runId);
  for (const other of others.slice(-runsToTry).reverse()) {
    const path = `${runFolder(series, other)}/${fileName}`;
    const file = await readInside(reportsDir, path)
      .then(parseHistory)
      .catch(() => undefined);
    if (file) return {...file, readLastRun: pageReaderOf(reportsDir, runFolder(series, other))};
  }
  return {trend: [], engines: {}, shared: [], pages: new Map()};
}

function parseHistory(bytes: Buffer = Buffer.alloc(0)): HistoryFile | undefined {
  const lines: unknown[] = [];
  for (let start = 0, end = bytes.indexOf('\n'); end >= 0; end = bytes.indexOf('\n', start)) {
    lines.push(JSON.parse(bytes.toString('utf8', start, end)));
    start = end + 1;
  }
  const {pageCount, ...rest} = header.parse(lines.shift());
  const pages = new Map(lines.map(line => pageLine.parse(line)));
  return pages.size === pageCount ? {...rest, pages} : undefined;
}

export class StoredPast implements Past {
  readonly earlier: TrendPoint[];
  readonly engines: Past['engines'];
  readonly shared: ReadonlySet<string>;
  readonly baseline: Past['baseline'];
  readonly pageKey: Past['pageKey'];
  readonly readLastRun: Past['readLastRun'];
  readonly #before: Map<string, string>;
  readonly #next = new Map<string, string>();
  readonly #rosters: Rosters = {};

  constructor(file: HistoryFile, pageKey: Past['pageKey'], baseline: Past['baseline']) {
    this.earlier = file.trend;
    this.engines = file.engines;
    this.shared = new Set(file.shared);
    this.#before = file.pages;
    this.pageKey = pageKey;
    this.readLastRun = file.readLastRun ?? (async () => undefined);
    this.baseline = baseline;
  }

  pageKeys(): Iterable<string> {
    return this.#before.keys();
  }

  recall(pageKey: string): PageMemory | undefined {
    try {
      return pageMemory.parse(unpack(this.#before.get(pageKey) ?? ''));
    } catch {
      // A page that is unknown or damaged only has its findings called new.
      return undefined;
    }
  }

  keep(pageKey: string, memory: PageMemory, rosters: Rosters = {}): void {
    this.#next.set(pageKey, deflateSync(JSON.stringify(memory)).toString('base64'));
    Object.assign(this.#rosters, rosters);
  }

  /** Writes what the next run needs, and the candidate of `a11y.baseline`, into the run's folder. */
  async save(report: Report, files: RunFiles): Promise<void> {
    const first: z.infer<typeof header> = {
      formatVersion: 1,
      trend: [...this.earlier, trendPointOf(report)].slice(-runsInTrend),
      engines: {...this.engines, ...report.run.versions.engines},
      shared: [...sharedIds(this.#idsByPage())],
      pageCount: this.#next.size,
    };
    const lines = [first, ...this.#next].map(line => Buffer.from(`${JSON.stringify(line)}\n`));
    await files.write(fileName, Buffer.concat(lines));
    if (!report.findingsBaseline?.isCandidate) return;
    const tested = (report.pages ?? [report.target]).map(({url = ''}) => this.pageKey(url));
    const candidate = findingsFile(this.#memories(new Set(tested)), this.#rosters);
    await files.write(candidatePath(report.findingsBaseline.key), Buffer.from(candidate));
  }

  *#memories(pageKeys: Iterable<string>): Iterable<[string, PageMemory]> {
    for (const pageKey of pageKeys) {
      const packed = this.#next.get(pageKey);
      if (packed) yield [pageKey, unpack(packed) as PageMemory];
    }
  }

  *#idsByPage(): Iterable<string[]> {
    for (const [, {findings}] of this.#memories(this.#next.keys())) {
      yield findings.map(({sharedId}) => sharedId);
    }
  }
}

function unpack(packed: string): unknown {
  const bytes = inflateSync(Buffer.from(packed, 'base64'), {maxOutputLength: 256_000_000});
  return JSON.parse(bytes.toString());
}

/** Pages of the target's site lose their origin, and files the working folder. */
export function pageKeying(job: Job, workingDir?: string): Past['pageKey'] {
  const siteOf = ({host}: URL): string => host.replace(/^www\./, '');
  const target = homeUrl(job, job.target.url ?? '');
  const ownSite = URL.canParse(target) ? siteOf(new URL(target)) : undefined;
  const folder = workingDir && `${pathToFileURL(workingDir).href}/`;
  return address => {
    if (folder && address.startsWith(folder)) return address.slice(folder.length - 1);
    if (!URL.canParse(address)) return address;
    const url = new URL(homeUrl(job, address));
    const page = url.pathname + url.search + url.hash;
    return siteOf(url) === ownSite ? page : `//${url.host}${page}`;
  };
}
