import {readdir} from 'node:fs/promises';
import {join} from 'node:path';
import type {Rejection} from '../../model/overview.js';
import {assertMounted} from '../../system/mounts.js';
import {nobody, parseClaimName} from '../claim-record.js';
import {timeOfRun} from '../identity.js';
import {dueByContent, dueByName} from './due.js';
import {readJobFile} from './job-reading.js';
import {isJobFile, type JobFolders, jobFolders, listJobs, noneIfMissing} from './layout.js';
import {listRejections} from './rejections.js';
import {isMarkedShared} from './shared-settings.js';

export interface WaitingJob {
  name: string;
  /** Absent if it is due. */
  dueAt?: Date | undefined;
  problem?: 'invalid' | 'unreadable' | 'shared' | undefined;
}

export interface QueueStatus {
  waiting: WaitingJob[];
  running: {name: string; worker: string; since: Date; attempt: number}[];
  done: number;
  failed: Rejection[];
  /** What lies in `todo`, in plain sight, and will never be run. */
  ignored: string[];
}

/** Only the first `detailed` waiting files are opened. */
export async function readQueueStatus(jobsDir: string, detailed: number): Promise<QueueStatus> {
  const folders = jobFolders(jobsDir);
  await assertMounted(folders.leases);
  const status: QueueStatus = {
    waiting: [],
    running: [],
    done: (await listJobs(folders.done).catch(noneIfMissing)).length,
    failed: await listRejections(jobsDir),
    ignored: (await readdir(folders.todo, {withFileTypes: true}).catch(noneIfMissing))
      .filter(entry => !isJobFile(entry) && !/^[.~#@]/.test(entry.name))
      .map(({name}) => name),
  };
  for (const name of await listJobs(folders.running).catch(noneIfMissing)) {
    const record = parseClaimName(name);
    if (!record || record.owner === nobody) status.waiting.push({name: record?.fileName ?? name});
    else {
      const {fileName, owner, runId, attempt} = record;
      status.running.push({name: fileName, worker: owner, since: timeOfRun(runId), attempt});
    }
  }
  for (const name of await listJobs(folders.todo).catch(noneIfMissing)) {
    const open = status.waiting.length < detailed;
    status.waiting.push(open ? await describeWaiting(folders, name) : {name});
  }
  return status;
}

async function describeWaiting(folders: JobFolders, name: string): Promise<WaitingJob> {
  const {payload} = await readJobFile(folders, join(folders.todo, name), name);
  const pageless = payload.kind === 'invalid' && payload.pageless;
  if (pageless && (await isMarkedShared(folders, name))) return {name, problem: 'shared'};
  const dueAt = Math.max(dueByName(name), dueByContent(payload));
  return {
    name,
    dueAt: dueAt > Date.now() ? new Date(dueAt) : undefined,
    problem: payload.kind !== 'invalid' ? undefined : payload.unreadable ? 'unreadable' : 'invalid',
  };
}
