import {lstat} from 'node:fs/promises';
import {join} from 'node:path';
import type {Rejection} from '../../model/overview.js';
import {clipLegibly} from '../../model/wording.js';
import {readJobBytes} from '../job-file.js';
import {jobFolders, listJobs, plainFileOnly} from './layout.js';

/** The name is not a job's, so moving all of `failed` back to `todo` does no harm. */
export function reasonPath(jobPath: string): string {
  return `${jobPath}.reason.txt`;
}

/** The jobs in `failed`, the newest first. */
export async function listRejections(jobsDir: string): Promise<Rejection[]> {
  const {failed} = jobFolders(jobsDir);
  const rejections: Rejection[] = [];
  for (const fileName of await listJobs(failed).catch(() => [])) {
    const path = join(failed, fileName);
    const stats = await lstat(path).catch(() => undefined);
    if (!stats) continue;
    const reason = await readJobBytes(reasonPath(path), plainFileOnly).catch(() => undefined);
    rejections.push({
      fileName,
      reason: clipLegibly(String(reason ?? 'No reason lies beside it.').trim(), 2000),
      // The move into `failed` was the file's last change.
      at: stats.ctime.toISOString(),
    });
  }
  return rejections.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}
