import {readdir} from 'node:fs/promises';
import {join} from 'node:path';
import type {Rejection} from '../../model/overview.js';
import {timeOfRun} from '../identity.js';
import {dueByContent, dueByName} from './due.js';
import {readJobFile} from './inbox.js';
import {hasCode, isJobFile, jobFolders, listJobs} from './layout.js';
import {listRejections} from './rejections.js';
import {nobody, parseTicket} from './ticket.js';

export interface WaitingJob {
  name: string;
  /** Absent if it is due. */
  dueAt?: Date | undefined;
  trouble?: 'invalid' | 'unreadable' | undefined;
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
    const ticket = parseTicket(name);
    if (!ticket || ticket.owner === nobody) status.waiting.push({name: ticket?.fileName ?? name});
    else {
      const {fileName, owner, runId, attempt} = ticket;
      status.running.push({name: fileName, worker: owner, since: timeOfRun(runId), attempt});
    }
  }
  for (const name of await listJobs(folders.todo).catch(noneIfMissing)) {
    const open = status.waiting.length < detailed;
    status.waiting.push(open ? await describeWaiting(folders.todo, name) : {name});
  }
  return status;
}

async function describeWaiting(todo: string, name: string): Promise<WaitingJob> {
  const {payload} = await readJobFile(join(todo, name), name);
  const dueAt = Math.max(dueByName(name), dueByContent(payload));
  return {
    name,
    dueAt: dueAt > Date.now() ? new Date(dueAt) : undefined,
    trouble: payload.kind !== 'invalid' ? undefined : payload.unreadable ? 'unreadable' : 'invalid',
  };
}

function noneIfMissing(error: unknown): never[] {
  if (hasCode(error, 'ENOENT')) return [];
  throw error;
}
