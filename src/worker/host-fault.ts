import {Fault, isFault, messageOf} from '../model/errors.js';
import type {Notice} from './notices.js';

/** Between tries, while a host fault lasts. */
export const hostFaultPauses = {firstMs: 500, longestMs: 10_000};

const fixes: Record<string, string> = {
  ENOSPC: 'Free some space on that disk.',
  EDQUOT: 'Free some space on that disk, or raise the quota.',
  EROFS: 'Mount it for writing.',
  EACCES: "Let this worker's user write there.",
  EPERM: "Let this worker's user move files there.",
  EBUSY: 'Close the program that has it open.',
  EXDEV: 'Keep the folders inside the jobs folder on one file system.',
  EEXIST: 'A file lies where a folder belongs; move it away.',
  ENOTDIR: 'A file lies where a folder belongs; move it away.',
};

/** The error as a `host` fault if it is one. Whatever the operating system refuses counts. */
export function hostFaultOf(error: unknown): Fault | undefined {
  if (isFault(error, 'host')) return error;
  const {syscall, code = ''} = (error ?? {}) as NodeJS.ErrnoException;
  if (!syscall) return undefined;
  const fix = fixes[code] ?? 'Check that the folder is there, and mounted.';
  return new Fault('host', `${messageOf(error)}. ${fix}`, {cause: error});
}

export function hostFaultNotice(error: unknown): Notice {
  return {kind: 'host-fault', message: messageOf(hostFaultOf(error) ?? error)};
}
