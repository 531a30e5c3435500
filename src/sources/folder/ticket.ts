import {safeName} from '../../system/names.js';
import {newRunId, runIdPattern} from '../identity.js';
import {jobExtension} from './layout.js';

/** What the name of a file in `running` records, so that one rename changes it all at once. */
export interface Ticket {
  runId: string;
  attempt: number;
  owner: string;
  fileName: string;
}

/** The owner of a job that any worker may take at once. */
export const nobody = 'nobody';

const ticketPattern = new RegExp(String.raw`^(${runIdPattern})@(\d{1,9})@(\w[\w.-]*)@(.+)$`, 's');
/** What the rest of a ticket leaves of a name's 255 bytes. */
const longestFileName = 170;

export function firstTicket(fileName: string, owner: string): Ticket {
  const fits = Buffer.byteLength(fileName) <= longestFileName;
  return {
    runId: newRunId(),
    attempt: 1,
    owner,
    fileName: fits ? fileName : `${safeName(fileName.replace(jobExtension, ''))}.json`,
  };
}

export function nameOfTicket({runId, attempt, owner, fileName}: Ticket): string {
  return [runId, attempt, owner, fileName].join('@');
}

/** Gives nothing for a file that someone put in `running` by hand. */
export function parseTicket(name: string): Ticket | undefined {
  const [, runId, attempt, owner, fileName] = ticketPattern.exec(name) ?? [];
  return runId && owner && fileName
    ? {runId, attempt: Number(attempt), owner, fileName}
    : undefined;
}
