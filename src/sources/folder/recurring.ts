import {lstat} from 'node:fs/promises';
import {join} from 'node:path';
import {tickAfter} from '../../intake/schedule.js';
import type {Job} from '../../model/job/job.js';
import {shortHash} from '../../system/names.js';
import {dueByContent, dueByName} from './due.js';
import {readJobFile} from './job-reading.js';
import {type JobFolders, listJobs} from './layout.js';
import {SharedSettings} from './shared-settings.js';
import {type Marker, recordName, TickRecord} from './tick-record.js';

interface RecurringFile {
  name: string;
  /** When it was put here or last edited, in epoch milliseconds. */
  changedAt: number;
  extendsFile: boolean;
}

export interface ScheduledFile extends RecurringFile {
  job: Job;
  bytes: Uint8Array;
  /** Changes when the schedule does. */
  plan: string;
  /** A time stamp in the future holds a schedule back as it does any job. */
  notBefore: number;
}

export interface BrokenFile extends RecurringFile {
  reason: string;
  /** It names no page, so it may be the shared settings of the others. */
  pageless?: boolean | undefined;
}

/** Gives nothing if the file has gone. */
export async function readRecurring(
  folders: JobFolders,
  name: string,
): Promise<ScheduledFile | BrokenFile | undefined> {
  const path = join(folders.recurring, name);
  const stats = await lstat(path).catch(() => undefined);
  if (!stats) return undefined;
  const {bytes, payload, extendsFile} = await readJobFile(folders, path, name);
  // A copy may keep its old time of modification, but never this one.
  const file = {name, changedAt: Math.floor(stats.ctimeMs), extendsFile};
  if (payload.kind === 'invalid') {
    return {...file, reason: payload.faults.join('\n'), pageless: payload.pageless};
  }
  if (payload.kind !== 'job' || !payload.job.schedule || !bytes) {
    const fix = 'Add one, such as "schedule": "30 2 * * *", or move the file to todo.';
    return {...file, reason: `${name}: It has no schedule, so it never runs. ${fix}`};
  }
  const {job} = payload;
  const plan = shortHash(JSON.stringify([job.schedule, job.timeZone]));
  const dueAt = Math.max(dueByName(name), dueByContent(payload));
  return {...file, job, bytes, plan, notBefore: dueAt > Date.now() ? dueAt : 0};
}

/** A schedule that is new or edited owes nothing for the time before. */
export function servedTo({plan, changedAt}: ScheduledFile, marker: Marker | undefined): number {
  if (marker?.plan === plan) return marker.servedTo;
  return Math.max(Math.min(changedAt, Date.now()), marker?.servedTo ?? 0);
}

export function nextTickOf(file: ScheduledFile, marker: Marker | undefined): number {
  return Math.max(tickAfter(file.job, servedTo(file, marker)), file.notBefore);
}

export interface Schedule {
  name: string;
  job: Job;
  nextAt: Date;
  overdue: boolean;
}

/** A tick may wait this long for a drain or a free worker before anyone need worry. */
const patienceMs = 15 * 60_000;

/** What `recurring` holds, for people to see. It changes nothing. */
export async function listRecurring(
  folders: JobFolders,
): Promise<{schedules: Schedule[]; broken: BrokenFile[]}> {
  const schedules: Schedule[] = [];
  const broken: BrokenFile[] = [];
  const shared = new SharedSettings(folders);
  for (const name of await listJobs(folders.recurring).catch(() => [])) {
    const file = await readRecurring(folders, name);
    if (file && 'job' in file) {
      const marker = await new TickRecord(folders, recordName(name)).read().catch(() => undefined);
      const nextAt = nextTickOf(file, marker);
      const overdue = nextAt < Date.now() - patienceMs;
      schedules.push({name, job: file.job, nextAt: new Date(nextAt), overdue});
    } else if (file && !(file.pageless && (await shared.isExtended(name)))) broken.push(file);
  }
  return {schedules, broken};
}
