import type {Job} from '../model/job/job.js';
import {isSiteJob} from '../model/job/pages.js';
import type {Claim} from '../sources/source.js';
import {DraftPageStore} from '../store/draft-page-store.js';
import {RunDraft} from '../store/run-draft.js';
import {shortHash} from '../system/names.js';
import {ownVersion} from '../system/package.js';

/** Where one attempt writes. */
export interface RunWorkspace {
  draft: RunDraft;
  pageResults?: DraftPageStore;
  /** Whether a later attempt would go on with the draft. */
  isResumable: boolean;
}

/** A flow starts again after an interruption, and a job of many pages goes on. */
export async function openWorkspace(
  reportsDir: string,
  claim: Claim,
  {job, folder}: {job: Job; folder: string},
): Promise<RunWorkspace> {
  if (!isSiteJob(job)) {
    return {draft: await RunDraft.open(reportsDir, claim, folder), isResumable: false};
  }
  // A claim that was confirmed keeps its run id when it is given back, and so finds its draft.
  await claim.confirm();
  const draft = await RunDraft.resume(reportsDir, claim, {folder, work: fingerprintOf(job)});
  return {
    draft,
    pageResults: new DraftPageStore(draft, claim.attempt),
    isResumable: claim.retry !== undefined,
  };
}

/** The time stamps are left out, since they default to the time of reading. */
function fingerprintOf({creationTimeStamp: _made, executionTimeStamp: _due, ...job}: Job): string {
  return shortHash(JSON.stringify([ownVersion(), job]));
}
