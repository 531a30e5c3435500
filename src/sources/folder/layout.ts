import {constants, type Dirent} from 'node:fs';
import {mkdir, readdir, stat} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import {Fault} from '../../model/errors.js';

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

export async function makeFolders(folders: JobFolders): Promise<void> {
  for (const folder of Object.values(folders)) await mkdir(folder, {recursive: true});
}

/** Makes again what someone deleted. If all are gone the share is, and its mount point stays bare. */
export async function mendFolders(folders: JobFolders): Promise<void> {
  const looks = await Promise.allSettled(Object.values(folders).map(folder => stat(folder)));
  const present = looks.map(({status}) => status === 'fulfilled');
  if (!present.includes(true)) {
    throw new Fault('host', `${folders.todo} and the folders beside it are gone. Is it mounted?`);
  }
  if (present.includes(false)) await makeFolders(folders);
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
