// The file of approved findings. It is sorted and holds no date, so that its diffs show only changes.

import * as z from 'zod';
import {groupBy} from '../model/collections.js';
import {isFault, messageOf} from '../model/errors.js';
import {
  type ApprovedFindings,
  type PageMemory,
  type RuleLists,
  ruleLists,
  type SeriesHistory,
} from '../model/history.js';
import type {Job} from '../model/job/job.js';
import {compareText} from '../model/text.js';
import {BaselineFolder, type BaselineHome} from './baselines.js';
import {parseJson, toJsonFile} from './files.js';
import {seriesKeyOf, sharedKeyOf} from './profile.js';

const approvedFile = z.object({
  formatVersion: z.literal(1),
  /** Absent in the files of version 0.2, which hold for any browser and device. */
  profile: z.string().optional(),
  findings: z.array(
    z.object({
      defect: z.string(),
      selector: z.string().optional(),
      id: z.string(),
      match: z.string(),
      pages: z.array(z.string()),
    }),
  ),
  pages: z.array(z.string()),
  engines: ruleLists,
});

type ApprovedFile = z.infer<typeof approvedFile>;
type ApprovedEntry = ApprovedFile['findings'][number];

export const findingsFileName = 'findings.json';

/** Where a run keeps its candidate for a baseline. */
export function candidatePath(key: string): string {
  return `candidates/${key}`;
}

export async function readApproved(
  home: BaselineHome,
  job: Job,
): Promise<SeriesHistory['baseline']> {
  const key = seriesKeyOf(job, findingsFileName);
  const folder = await BaselineFolder.open(home, job.visual.baselineDir);
  const bytes = await readPresent(folder, key).catch((error: NodeJS.ErrnoException) => {
    // Any other error is the host's, and the job waits.
    if (isFault(error, 'refused') || error.code === 'EACCES') return error;
    throw error;
  });
  if (bytes instanceof Error) return {key, fault: messageOf(bytes)};
  if (!bytes) return {key};
  const approved = parseApproved(bytes);
  return approved ? {key, approved} : {key, fault: 'It is damaged, or of another format.'};
}

/** The file that holds for a key: its own, or else one that was approved for all profiles. */
export async function readPresent(
  folder: BaselineFolder,
  key: string,
): Promise<Buffer | undefined> {
  const own = await folder.readFile(key);
  if (own || sharedKeyOf(key) === key) return own;
  const shared = await folder.readFile(sharedKeyOf(key));
  return shared && parseFile(shared)?.profile === undefined ? shared : undefined;
}

function parseFile(bytes: Uint8Array): ApprovedFile | undefined {
  return approvedFile.safeParse(parseJson(bytes)).data;
}

export function parseApproved(bytes: Uint8Array): ApprovedFindings | undefined {
  const data = parseFile(bytes);
  if (!data) return undefined;
  const byPage = new Map(data.pages.map((page): [string, ApprovedEntry[]] => [page, []]));
  for (const entry of data.findings) {
    for (const page of entry.pages) byPage.get(page)?.push(entry);
  }
  return {
    engines: data.engines,
    pages: new Map([...byPage].map(([page, all]) => [page, all.map(({match}) => match)])),
    shared: sharedIds([...byPage.values()].map(all => all.map(({id}) => id))),
  };
}

/** Those that several pages have. Of a single page, any part may be shared with the next. */
export function sharedIds(idsByPage: Iterable<string[]>): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  let pageCount = 0;
  for (const ids of idsByPage) {
    pageCount++;
    for (const id of new Set(ids)) (seen.has(id) ? shared : seen).add(id);
  }
  return pageCount === 1 ? seen : shared;
}

/** The failures that a run saw. A waived one is left out, so that it counts when its waiver ends. */
export function findingsFile(
  memories: Iterable<[string, PageMemory]>,
  engines: RuleLists,
  profile: string,
): string {
  const pages: string[] = [];
  const entries: ApprovedEntry[] = [];
  for (const [page, {findings}] of memories) {
    pages.push(page);
    for (const {outcome, waived, missedSince, defect, selector, sharedId: id, match} of findings) {
      if (outcome === 'failed' && !waived && !missedSince)
        entries.push({defect, selector, id, match, pages: [page]});
    }
  }
  return toFile({profile, findings: entries, pages, engines});
}

/** A run's candidate, with what was approved before for the pages that the run did not test. */
export function keepUntested(candidate: Buffer, present: Buffer | undefined): Buffer {
  const [fresh, old] = [parseFile(candidate), present && parseFile(present)];
  const tested = new Set(fresh?.pages);
  const isUntested = (page: string): boolean => !tested.has(page);
  if (!fresh || !old?.pages.some(isUntested)) return candidate;
  const kept = old.findings.map(entry => ({...entry, pages: entry.pages.filter(isUntested)}));
  const findings = [...fresh.findings, ...kept];
  const pages = [...fresh.pages, ...old.pages.filter(isUntested)];
  const engines = {...old.engines, ...fresh.engines};
  return Buffer.from(toFile({profile: fresh.profile, findings, pages, engines}));
}

/** One entry for each fault, with all the pages that have it and the first of its selectors. */
function mergeEntries(entries: ApprovedEntry[]): ApprovedEntry[] {
  const faults = groupBy(
    entries.filter(({pages}) => pages.length > 0),
    ({defect, id, match}) => `${defect} ${id} ${match}`,
  );
  return byKey(faults).map(([, all]) => ({
    ...all.reduce((one, other) => ((other.selector ?? '') < (one.selector ?? '') ? other : one)),
    pages: all.flatMap(({pages}) => pages).sort(),
  }));
}

function toFile({profile, findings, pages, engines}: Omit<ApprovedFile, 'formatVersion'>): string {
  return toJsonFile({
    formatVersion: 1,
    profile,
    findings: mergeEntries(findings),
    pages: pages.sort(),
    engines: Object.fromEntries(byKey(Object.entries(engines))),
  });
}

function byKey<Value>(entries: Iterable<[string, Value]>): [string, Value][] {
  return [...entries].sort(([one], [other]) => compareText(one, other));
}
