import {Fault, isFault, messageOf} from '../model/errors.js';
import type {Job} from '../model/job/job.js';
import type {RunSummary} from '../model/overview.js';
import {seriesOf} from '../model/time.js';
import {counted} from '../model/wording.js';
import type {Claim} from '../sources/source.js';
import {announceRun} from '../store/announce.js';
import {approve, parseApproval} from '../store/approval.js';
import {BaselineFolder, type BaselineHome} from '../store/baselines.js';
import {RunDraft, removeDraftsOf} from '../store/run-draft.js';
import {readSummary, runFolder} from '../store/stored-runs.js';
import {hostFaultOf} from './host-fault.js';
import type {Ending, Notice} from './notices.js';
import type {Runner} from './runner.js';

export interface Workplace {
  worker: string;
  runner: Runner;
  home: BaselineHome;
  onNotice(notice: Notice): void;
}

const defaultMaxAttempts = 3;

/** Does what a claim asks and settles it. If this rejects, the claim is still to be released. */
export async function perform(
  claim: Claim,
  place: Workplace,
  signal: AbortSignal,
): Promise<Ending> {
  try {
    const ending = await dispatch(claim, place, signal);
    await claim.complete();
    return ending;
  } catch (error) {
    if (signal.aborted || hostFaultOf(error)) throw error;
    const isVerdictOnJob = isFault(error, 'invalid-job', 'refused', 'usage');
    const reason = isVerdictOnJob
      ? error.message
      : `Attempt ${claim.attempt} met a fault in dropkerb itself: ${messageOf(error)}`;
    if (!isVerdictOnJob && claim.retry && claim.attempt < maxAttemptsOf(claim)) {
      await claim.retry();
      return {kind: 'retried', reason};
    }
    await claim.reject(reason);
    return claim.lost.aborted ? {kind: 'lost'} : {kind: 'rejected', reason};
  }
}

async function dispatch(claim: Claim, place: Workplace, signal: AbortSignal): Promise<Ending> {
  const {payload} = claim;
  if (payload.kind === 'invalid') {
    throw new Fault('invalid-job', [...payload.faults, ...payload.warnings].join('\n'));
  }
  if (payload.kind === 'approval') {
    checkAttempts(claim);
    return {kind: 'approved', approved: await approve(place.home, parseApproval(payload.request))};
  }
  const {reportsDir} = place.home;
  const folder = runFolder(seriesOf(payload.job), claim.runId);
  if (claim.attempt > 1) await removeDraftsOf(reportsDir, claim.runId);
  // An earlier owner may have published the run and died before it moved the job.
  const summary =
    (await readSummary(reportsDir, folder)) ??
    (await runAndPublish({...payload, folder}, claim, place, signal));
  await announceRun(reportsDir, summary);
  return {kind: 'reported', summary};
}

async function runAndPublish(
  {job, warnings, folder}: {job: Job; warnings: string[]; folder: string},
  claim: Claim,
  {worker, runner, home, onNotice}: Workplace,
  signal: AbortSignal,
): Promise<RunSummary> {
  checkAttempts(claim);
  const {name, runId, attempt} = claim;
  const baselines = await BaselineFolder.open(home, job.visual.baselineDir);
  const draft = await RunDraft.open(home.reportsDir, runId, folder);
  try {
    onNotice({kind: 'started', name, runId, attempt, warnings});
    const report = await runner.run(job, {
      signal,
      run: {id: runId, folder, worker},
      warnings,
      files: draft,
      baselines,
      onProgress: event => onNotice({kind: 'progress', name, runId, event}),
      onCall: draft.onCall,
    });
    // A service manager stops the browser along with the worker, which would spoil the verdict.
    signal.throwIfAborted();
    return await draft.publish(report, home, () => claim.confirm());
  } finally {
    await draft.discard();
  }
}

function maxAttemptsOf({payload}: Claim): number {
  return (payload.kind === 'job' ? payload.job.maxAttempts : undefined) ?? defaultMaxAttempts;
}

function checkAttempts(claim: Claim): void {
  if (claim.attempt <= maxAttemptsOf(claim)) return;
  throw new Fault(
    'invalid-job',
    `${claim.name} is out of attempts: its worker died or stalled, and maxAttempts allows ` +
      `${counted(maxAttemptsOf(claim), 'attempt')}. If the job needs too much memory, make it ` +
      'smaller. To try again, move it back to todo.',
  );
}
