import {randomBytes} from 'node:crypto';
import {hostname} from 'node:os';

export const runIdPattern = String.raw`\d{6}T\d{6}-\d{3}-[0-9a-f]{6}`;

let lastRunAt = 0;

/** Gives the id of a series' newest stored run. */
export type LatestRunOf = (series: string) => Promise<string | undefined>;

/**
 * `YYMMDDThhmmss-mmm-` in UTC and six random digits, so that names sort runs by time. It sorts
 * behind `after` even if that was made by a host whose clock is ahead of this one.
 */
export function newRunId(after?: string): string {
  lastRunAt = Math.max(Date.now(), lastRunAt + 1);
  const at = Math.max(lastRunAt, (after && timeOfRun(after).getTime() + 1) || 0);
  const time = new Date(at).toISOString().slice(2, -1).replace(/[-:]/g, '');
  return `${time.replace('.', '-')}-${randomBytes(3).toString('hex')}`;
}

export function timeOfRun(runId: string): Date {
  const parts = /^(..)(..)(..)T(..)(..)(..)-(...).*/;
  return new Date(runId.replace(parts, '20$1-$2-$3T$4:$5:$6.$7Z'));
}

/** Host, process and a random end, since containers repeat the first two. */
export function newWorkerName(): string {
  const host = hostname()
    .replace(/[^\w.-]/g, '_')
    .slice(0, 30);
  return `${host}-${process.pid}-${randomBytes(2).toString('hex')}`;
}
