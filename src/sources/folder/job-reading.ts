import type {PathLike} from 'node:fs';
import type {FindShared} from '../../intake/layers.js';
import {messageOf} from '../../model/errors.js';
import {readJobBytes} from '../job-file.js';
import {type Payload, readPayload, unreadablePayload} from '../payload.js';
import {searchPathOfJobs, sharedFinder} from '../shared-files.js';
import {hasCode, type JobFolders, jobsDirOf, plainFileOnly} from './layout.js';

export interface JobFile {
  /** Absent if the file could not be opened. */
  bytes: Buffer | undefined;
  payload: Payload;
  /** Whether the payload depends on a shared file as well as on these bytes. */
  extendsFile: boolean;
  /** Why it could not be opened, if that was the fault of the share and not of the file. */
  hostFault?: unknown;
}

/** `known` saves parsing the same bytes twice. */
export async function readJobFile(
  folders: JobFolders,
  path: PathLike,
  name: string,
  known?: JobFile,
): Promise<JobFile> {
  let bytes: Buffer;
  let extendsFile = false;
  try {
    bytes = await readJobBytes(path, plainFileOnly);
  } catch (error) {
    const fault = `${name} cannot be opened (${messageOf(error)}). Let the worker's user read it.`;
    const isOwnFault = hasCode(error, 'EACCES', 'EPERM', 'EBUSY', 'ELOOP', 'EISDIR', 'ENXIO');
    const hostFault = isOwnFault ? undefined : error;
    return {bytes: undefined, payload: unreadablePayload(fault), extendsFile, hostFault};
  }
  if (known?.bytes?.equals(bytes)) return known;
  const findShared: FindShared = (...sought) => {
    extendsFile = true;
    return sharedFinder([searchPathOfJobs(jobsDirOf(folders))])(...sought);
  };
  const payload = await readPayload(bytes, name, findShared);
  return {bytes, payload, extendsFile};
}

/** To run a scheduled job once, and never again, would look as if the schedule had been taken. */
export function refuseSchedule(file: JobFile, name: string): JobFile {
  const {payload} = file;
  if (payload.kind !== 'job' || !payload.job.schedule) return file;
  const fault =
    `${name}: It has a schedule, which only the folder "recurring" keeps. ` +
    'Move it there, or remove "schedule" to run it once.';
  const {warnings} = payload;
  return {...file, payload: {kind: 'invalid', faults: [fault], warnings, unreadable: false}};
}
