import {compareContent} from '../analysis/history/content.js';
import {testedPagesOf} from '../analysis/history/lost-pages.js';
import type {SeriesHistory} from '../model/history.js';
import type {Report} from '../model/report/report.js';
import {readInside} from './files.js';
import {type HistoryRecord, historyFileName, pack, parseHistory, unpack} from './history-file.js';
import {profileOf} from './profile.js';
import {listRuns, pageReaderOf, readReport, runFolder} from './stored-runs.js';

/** How far back to look when the latest files are damaged, or of other profiles. */
const runsToTry = 10;
const mostOtherProfiles = 11;

interface HistoryQuery {
  reportsDir: string;
  series: string;
  /** The run that asks. */
  runId: string;
  profile: string;
  pageKey: SeriesHistory['pageKey'];
}

/** The series' latest record of a profile, and the others' records for the next file to carry on. */
export async function readLatestHistory(
  query: HistoryQuery,
): Promise<{own: HistoryRecord | undefined; others: HistoryRecord[]}> {
  const {reportsDir, series, runId, profile} = query;
  const runs = (await listRuns(reportsDir, series)).filter(other => other !== runId);
  const latest = new Map<string, HistoryRecord>();
  for (const other of runs.slice(-runsToTry).reverse()) {
    const records = await readRecords(query, other);
    // A record that was only carried on is out of date if its profile ran at the same time.
    for (const record of records) {
      const known = latest.get(record.profile);
      if (!known || lastRunOf(known) <= lastRunOf(record)) latest.set(record.profile, record);
    }
    if (records[0]?.profile === profile) break;
  }
  const others = [...latest.values()].filter(record => record.profile !== profile);
  return {own: latest.get(profile), others: others.slice(0, mostOtherProfiles)};
}

export function lastRunOf({trend}: HistoryRecord): string {
  return trend.at(-1)?.runId ?? '';
}

async function readRecords(
  query: HistoryQuery,
  runId: string,
): Promise<(HistoryRecord & {profile: string})[]> {
  const {reportsDir, series} = query;
  const records = await readInside(reportsDir, `${runFolder(series, runId)}/${historyFileName}`)
    .then(bytes => (bytes ? parseHistory(bytes) : []))
    .catch(() => []);
  return Promise.all(
    records.map(async record => {
      const profile = record.profile ?? (await storedRun(query, runId))?.profile ?? query.profile;
      // A report may have been edited, and then it only tells nothing.
      if (!record.profile && profile === query.profile)
        await addSizes(record, query).catch(() => {});
      return {...record, profile};
    }),
  );
}

function storedRun(
  {reportsDir, series}: HistoryQuery,
  runId: string,
): Promise<{report: Report; profile: string} | undefined> {
  return readReport(reportsDir, runFolder(series, runId))
    .then(report => ({report, profile: profileOf(report)}))
    .catch(() => undefined);
}

/** Version 0.2 recorded neither pages nor sizes, but the report of its last conclusive run has both. */
async function addSizes(record: HistoryRecord, query: HistoryQuery): Promise<void> {
  const {reportsDir, series, pageKey} = query;
  const conclusive = record.trend.filter(({verdict}) => verdict !== 'inconclusive');
  for (const {runId} of conclusive.slice(-runsToTry).reverse()) {
    const stored = await storedRun(query, runId);
    if (stored?.profile !== query.profile) continue;
    const {report} = stored;
    const urls = (report.pages ?? [report.target]).map(({url = ''}) => url);
    if (report.pages) record.reach = testedPagesOf(report, {run: runId, urls, pageKey});
    const read = pageReaderOf(reportsDir, runFolder(series, runId));
    for (const url of urls) {
      const [bytes, key] = [await read(url, 'report.json'), pageKey(url)];
      if (!bytes) continue;
      const page: Report = JSON.parse(bytes.toString());
      const {sizes} = compareContent(page, page.verdictReasons, {before: {}, pageKey});
      const memory = unpack(record.pages.get(key)) ?? {
        url,
        engines: page.run.versions.engines,
        findings: [],
      };
      record.pages.set(key, pack({...memory, sizes}));
    }
    return;
  }
}
