import * as z from 'zod';
import {unique} from '../model/collections.js';
import {Fault} from '../model/errors.js';
import {findingsCandidate} from '../model/report/history.js';
import type {Report} from '../model/report/report.js';
import {candidatePath, parseApproved} from './approved-findings.js';
import {BaselineFolder, type BaselineHome, renderingHost} from './baselines.js';
import {inside, readInside, readRecord, toJsonFile} from './files.js';
import {findRun, readReport} from './stored-runs.js';

const approvalRequest = z.object({
  approve: z.strictObject({
    series: z.string().min(1),
    run: z.string().min(1),
    names: z.array(z.string()).min(1).optional(),
  }),
});

export interface Approval {
  series: string;
  /** The newest, if absent. */
  run?: string | undefined;
  /** All, if absent, unless both images and findings wait. */
  names?: string[] | undefined;
}

export interface Approved {
  name: string;
  path: string;
}

// Anyone who can write to the share can edit a stored report.
const candidate = z.object({
  name: z.string(),
  baselineKey: z.string().endsWith('.png'),
  actual: z.object({path: z.string()}),
  actualHost: renderingHost.optional(),
});
const storedReport = z.object({
  findingsBaseline: z
    .object({key: z.string().endsWith('/findings.json'), isCandidate: z.boolean()})
    .optional(),
  visual: z.object({baselineDir: z.string().optional()}),
  quality: z.object({visual: z.object({evidence: z.array(z.looseObject({result: z.string()}))})}),
});
const inWorkingFolder = z.object({baselinesIn: z.literal('working folder')});
const pngSignature = Buffer.from('89504e470d0a1a0a', 'hex');

type Candidate = z.infer<typeof candidate>;

/** The `approve.json` of a run that has candidates. */
export function approvalFile(
  {run, quality, visual, findingsBaseline}: Report,
  home: BaselineHome,
): {name: string; content: string}[] {
  const names = unique([
    ...quality.visual.evidence.filter(({result}) => result === 'candidate').map(({name}) => name),
    ...(findingsBaseline?.isCandidate ? [findingsCandidate] : []),
  ]);
  if (names.length === 0) return [];
  const approve = {series: run.series, run: run.id, names};
  const file =
    home.workingDir && visual.baselineDir
      ? {approve, baselinesIn: 'working folder', how: 'Run "dropkerb approve" in that folder.'}
      : {approve, how: 'Copy this file into jobs/todo. Remove a name to leave it unapproved.'};
  return [{name: 'approve.json', content: toJsonFile(file)}];
}

export function parseApproval(request: unknown): Approval {
  const {data} = approvalRequest.safeParse(request);
  if (data) return data.approve;
  throw new Fault(
    'usage',
    '"approve" must hold "series", "run" and, if any, a list of one or more "names". ' +
      "Copy approve.json from the run's folder again.",
  );
}

/** Makes a run's candidates the baselines. If one of them cannot be, none is. */
export async function approve(home: BaselineHome, approval: Approval): Promise<Approved[]> {
  const {reportsDir} = home;
  const folder = await findRun(reportsDir, approval.series, approval.run);
  const {candidates, baselineDir} = await readCandidates(reportsDir, folder);
  const baselines = await BaselineFolder.open(await homeOfRun(home, folder), baselineDir);
  const chosen = choose(candidates, approval.names, folder);
  // Each is read twice, since a site's images would not fit in memory together.
  for (const one of chosen) {
    await baselines.check(one.baselineKey);
    await readCandidate(reportsDir, folder, one);
  }
  const approved: Approved[] = [];
  for (const one of chosen) {
    const bytes = await readCandidate(reportsDir, folder, one);
    const path = await baselines.write(one.baselineKey, bytes, one.actualHost);
    approved.push({name: one.name, path});
  }
  return approved;
}

function isImage({baselineKey}: Candidate): boolean {
  return baselineKey.endsWith('.png');
}

async function readCandidate(reportsDir: string, folder: string, one: Candidate): Promise<Buffer> {
  const bytes = await readInside(await inside(reportsDir, folder), one.actual.path);
  if (!isImage(one)) {
    if (bytes && parseApproved(bytes)) return bytes;
    throw new Fault('usage', `${folder}/${one.actual.path} is missing or damaged.`);
  }
  if (bytes?.subarray(0, pngSignature.length).equals(pngSignature)) return bytes;
  throw new Fault('usage', `The image of "${one.name}" is no longer in ${folder}.`);
}

async function readCandidates(
  reportsDir: string,
  folder: string,
): Promise<{candidates: Candidate[]; baselineDir: string | undefined}> {
  const {data: report} = storedReport.safeParse(await readReport(reportsDir, folder));
  const waiting = report?.quality.visual.evidence.filter(({result}) => result === 'candidate');
  const {data: candidates} = z.array(candidate).safeParse(waiting);
  if (!report || !candidates) throw new Fault('usage', `${folder}/report.json is damaged.`);
  const {key, isCandidate} = report.findingsBaseline ?? {};
  if (key && isCandidate) {
    candidates.push({
      name: findingsCandidate,
      baselineKey: key,
      actual: {path: candidatePath(key)},
    });
  } else if (key && candidates.length === 0) {
    throw new Fault(
      'usage',
      `${folder} did not test all that its job asks for, so its findings cannot be approved. ` +
        'Run the job again, or name an earlier run.',
    );
  }
  return {candidates, baselineDir: report.visual.baselineDir};
}

async function homeOfRun(home: BaselineHome, folder: string): Promise<BaselineHome> {
  const record = await readRecord(home.reportsDir, `${folder}/approve.json`);
  if (!inWorkingFolder.safeParse(record).success) return {...home, workingDir: undefined};
  if (home.workingDir) return home;
  throw new Fault(
    'refused',
    `The baselines of ${folder} lie in the folder where "dropkerb run" was given. ` +
      'Run "dropkerb approve" there.',
  );
}

function choose(candidates: Candidate[], names: string[] | undefined, folder: string): Candidate[] {
  if (candidates.length === 0) {
    throw new Fault(
      'usage',
      `${folder} has no candidates. Run the job with "visual": {"updateBaselines": true} or ` +
        '"a11y": {"baseline": true} first, or name an earlier run.',
    );
  }
  const known = new Set(candidates.map(({name}) => name));
  const list = [...known].join(', ');
  if (!names && new Set(candidates.map(isImage)).size > 1) {
    throw new Fault(
      'usage',
      `${folder} has both images and findings. Name those to approve: ${list}.`,
    );
  }
  const wanted = new Set(names ?? known);
  for (const name of wanted) {
    if (known.has(name)) continue;
    throw new Fault('usage', `${folder} has no candidate "${name}". It has: ${list}.`);
  }
  return candidates.filter(({name}) => wanted.has(name));
}
