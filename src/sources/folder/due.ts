import {parseTimeStamp} from '../../model/time.js';
import type {Payload} from '../payload.js';

/** When a file's name lets it run, in epoch milliseconds. Most names say nothing, and give 0. */
export function dueByName(fileName: string): number {
  return moment(/^\d{6}T\d{4}(?=[-.])/.exec(fileName)?.[0]);
}

export function dueByContent(payload: Payload): number {
  return moment(payload.kind === 'job' ? payload.job.executionTimeStamp : undefined);
}

function moment(stamp: string | undefined): number {
  return (stamp && parseTimeStamp(stamp)?.getTime()) || 0;
}
