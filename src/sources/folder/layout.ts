import {constants, type Dirent} from 'node:fs';
import {readdir} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import {mendShare, openShare, type ShareFolders} from '../../system/mounts.js';

export type JobFolders = Record<
  'todo' | 'running' | 'done' | 'failed' | 'recurring' | 'leases' | 'ticks',
  string
>;

export function jobFolders(jobsDir: string): JobFolders {
  return {
    todo: join(jobsDir, 'todo'),
    running: join(jobsDir, 'running'),
    done: join(jobsDir, 'done'),
    failed: join(jobsDir, 'failed'),
    recurring: join(jobsDir, 'recurring'),
    leases: join(jobsDir, '.leases'),
    ticks: join(jobsDir, '.ticks'),
  };
}

export function jobsDirOf({todo}: JobFolders): string {
  return dirname(todo);
}

export function makeFolders(folders: JobFolders): Promise<void> {
  return openShare(landmarksOf(folders));
}

export function mendFolders(folders: JobFolders): Promise<void> {
  return mendShare(landmarksOf(folders));
}

function landmarksOf({leases, ...others}: JobFolders): ShareFolders {
  return [leases, ...Object.values(others)];
}

export const jobExtension = /\.json(\.txt)?$/i;

/** Hidden files and editors' lock files are no jobs, whatever they end in. */
export function isJobName(name: string): boolean {
  return jobExtension.test(name) && !/^[.~#]/.test(name);
}

export function isJobFile(entry: Dirent): boolean {
  return entry.isFile() && isJobName(entry.name);
}

/** The names of the jobs in a folder, in order. */
export async function listJobs(folder: string): Promise<string[]> {
  const entries = await readdir(folder, {withFileTypes: true});
  return entries
    .filter(isJobFile)
    .map(({name}) => name)
    .sort();
}

/** A listed file may since have become a link to one of the worker's own, or a pipe that blocks. */
export const plainFileOnly = constants.O_NOFOLLOW | constants.O_NONBLOCK;

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

export function noneIfMissing(error: unknown): never[] {
  if (hasCode(error, 'ENOENT')) return [];
  throw error;
}
