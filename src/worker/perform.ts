import {Fault, isFault, messageOf} from '../model/errors.js';
import type {Job} from '../model/job/job.js';
import {limits} from '../model/limits.js';
import type {RunSummary} from '../model/overview.js';
import {seriesOf} from '../model/time.js';
import {counted} from '../model/wording.js';
import type {Claim} from '../sources/source.js';
import {announceRun} from '../store/announce.js';
import {approve, parseApproval} from '../store/approval.js';
import {BaselineFolder, type BaselineHome} from '../store/baselines.js';
import {openPast} from '../store/history.js';
import type {ReportsFolder} from '../store/reports-folder.js';
import {assertOwnFolder, readSummary, runFolder} from '../store/stored-runs.js';
import {type Desk, openDesk} from './desk.js';
import {hostFaultOf} from './host-fault.js';
import type {Ending, Notice} from './notices.js';
import type {Runner} from './runner.js';

export interface Workplace {
  worker: string;
  runner: Runner;
  home: BaselineHome;
  onNotice(notice: Notice): void;
}

/** Does what a claim asks and settles it. If this rejects, the claim is still to be released. */
export async function perform(
  claim: Claim,
  place: Workplace,
  reports: ReportsFolder,
  signal: AbortSignal,
): Promise<Ending> {
  const needsReports = claim.payload.kind !== 'invalid';
  try {
    if (needsReports) await reports.prepare();
    const ending = await dispatch(claim, place, signal);
    await claim.complete();
    return ending;
  } catch (error) {
    if (signal.aborted || hostFaultOf(error)) throw error;
    // A share that has just gone makes a run or a baseline seem missing.
    if (needsReports) await reports.prepare();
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
    await claim.confirm();
    return {kind: 'approved', approved: await approve(place.home, parseApproval(payload.request))};
  }
  const {reportsDir} = place.home;
  const folder = runFolder(seriesOf(payload.job), claim.runId);
  const desk = await openDesk(reportsDir, claim, {job: payload.job, folder});
  let isWantedLater = false;
  try {
    // An earlier owner may have published the run and died before it moved the job.
    const summary =
      (await readSummary(reportsDir, folder)) ??
      (await runAndPublish({...payload, ...desk, folder}, claim, place, signal));
    await announceRun(reportsDir, summary);
    return {kind: 'reported', summary};
  } catch (error) {
    const isInterrupted = signal.aborted || hostFaultOf(error) !== undefined;
    isWantedLater = isInterrupted && desk.isResumable;
    throw error;
  } finally {
    await (isWantedLater ? desk.draft.setAside() : desk.draft.discard());
  }
}

async function runAndPublish(
  task: Desk & {job: Job; warnings: string[]; folder: string},
  claim: Claim,
  {worker, runner, home, onNotice}: Workplace,
  signal: AbortSignal,
): Promise<RunSummary> {
  const {job, warnings, folder, draft, shelf} = task;
  const {name, runId, attempt} = claim;
  // Attempts count from the last one that finished a page, unless the job forbids a second.
  checkAttempts(claim, job.maxAttempts === 1 ? 0 : await shelf?.latestProgress());
  const baselines = await BaselineFolder.open(home, job.visual.baselineDir);
  const past = await openPast(home, job, runId);
  await draft.checkShare();
  const lastRunId = past.earlier.at(-1)?.runId;
  if (lastRunId) await assertOwnFolder(home.reportsDir, seriesOf(job), lastRunId);
  onNotice({kind: 'started', name, runId, attempt, warnings});
  const report = await runner.run(job, {
    signal,
    run: {id: runId, folder, worker},
    warnings,
    files: draft,
    shelf,
    baselines: {read: key => baselines.read(key).finally(() => draft.checkShare())},
    past,
    onProgress: event => onNotice({kind: 'progress', name, runId, event}),
    onCall: draft.onCall,
  });
  // A service manager stops the browser along with the worker, which would spoil the verdict.
  signal.throwIfAborted();
  await past.save(report, draft);
  return draft.publish(report, home, () => claim.confirm());
}

function maxAttemptsOf({payload}: Claim): number {
  return (payload.kind === 'job' ? payload.job.maxAttempts : undefined) ?? limits.attempts;
}

function checkAttempts(claim: Claim, excused = 0): void {
  if (claim.attempt - excused <= maxAttemptsOf(claim)) return;
  throw new Fault(
    'invalid-job',
    `${claim.name} is out of attempts: its worker died or stalled, and maxAttempts allows ` +
      `${counted(maxAttemptsOf(claim), 'attempt')}. If the job needs too much memory, make it ` +
      'smaller. To try again, move it back to todo.',
  );
}
