// The file of approved findings. It is sorted and holds no date, so that its diffs show only changes.
import * as z from 'zod';
import {engineIds} from '../model/engines.js';
import {isFault, messageOf} from '../model/errors.js';
import type {ApprovedFindings, PageMemory, Past, Rosters} from '../model/history.js';
import type {Job} from '../model/job/job.js';
import {seriesOf} from '../model/time.js';
import {safeName} from '../system/names.js';
import {BaselineFolder, type BaselineHome} from './baselines.js';
import {toJsonFile} from './files.js';

const roster = z.object({version: z.string(), rules: z.array(z.string())});
const approvedFile = z.object({
  formatVersion: z.literal(1),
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
  engines: z.partialRecord(z.enum(engineIds), roster),
});

type Entry = z.infer<typeof approvedFile>['findings'][number];

/** Where a run keeps its candidate for a baseline. */
export function candidatePath(key: string): string {
  return `candidates/${key}`;
}

export async function readApproved(home: BaselineHome, job: Job): Promise<Past['baseline']> {
  const key = `${safeName(job.suite ?? 'default')}/${safeName(seriesOf(job))}/findings.json`;
  const folder = await BaselineFolder.open(home, job.visual.baselineDir);
  const bytes = await folder.readFile(key).catch((error: NodeJS.ErrnoException) => {
    // Any other error is the host's, and the job waits.
    if (isFault(error, 'refused') || error.code === 'EACCES') return error;
    throw error;
  });
  if (bytes instanceof Error) return {key, fault: messageOf(bytes)};
  if (!bytes) return {key};
  const approved = parseApproved(bytes);
  return approved ? {key, approved} : {key, fault: 'It is damaged, or of another format.'};
}

export function parseApproved(bytes: Uint8Array): ApprovedFindings | undefined {
  const {data} = approvedFile.safeParse(parseJson(bytes));
  if (!data) return undefined;
  const byPage = new Map(data.pages.map((page): [string, Entry[]] => [page, []]));
  for (const entry of data.findings) {
    for (const page of entry.pages) byPage.get(page)?.push(entry);
  }
  return {
    engines: data.engines,
    pages: new Map([...byPage].map(([page, all]) => [page, all.map(({match}) => match)])),
    shared: sharedIds([...byPage.values()].map(all => all.map(({id}) => id))),
  };
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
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
export function findingsFile(memories: Iterable<[string, PageMemory]>, engines: Rosters): string {
  const pages: string[] = [];
  const entries = new Map<string, Entry>();
  for (const [page, {findings}] of memories) {
    pages.push(page);
    for (const {outcome, waived, missedSince, defect, selector, sharedId: id, match} of findings) {
      if (outcome !== 'failed' || waived || missedSince) continue;
      const key = `${defect} ${id} ${match}`;
      const entry = entries.get(key) ?? {defect, selector, id, match, pages: []};
      entries.set(key, entry);
      if ((selector ?? '') < (entry.selector ?? '')) entry.selector = selector;
      entry.pages.push(page);
    }
  }
  return toJsonFile({
    formatVersion: 1,
    findings: byKey(entries).map(([, entry]) => ({...entry, pages: entry.pages.sort()})),
    pages: pages.sort(),
    engines: Object.fromEntries(byKey(Object.entries(engines))),
  });
}

function byKey<Value>(entries: Iterable<[string, Value]>): [string, Value][] {
  return [...entries].sort(([one], [other]) => (one < other ? -1 : 1));
}
