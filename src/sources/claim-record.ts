import {safeName} from '../system/names.js';
import {jobExtension} from './folder/layout.js';
import {newRunId, runIdPattern} from './identity.js';

/** What the name of a file in `running` records, so that one rename changes it all at once. */
export interface ClaimRecord {
  runId: string;
  attempt: number;
  /** The latest act that may have written to the site. */
  lastWrite?: number | undefined;
  owner: string;
  fileName: string;
}

/** The owner of a job that any worker may take at once. */
export const nobody = 'nobody';

const namePattern = new RegExp(
  String.raw`^(${runIdPattern})@(\d{1,9})(?:w(\d{1,5}))?@(\w[\w.-]*)@(.+)$`,
  's',
);
/** What the rest of a record leaves of a name's 255 bytes. */
const longestFileName = 170;

export function firstClaimRecord(fileName: string, owner: string, afterRun?: string): ClaimRecord {
  const fits = Buffer.byteLength(fileName) <= longestFileName;
  return {
    runId: newRunId(afterRun),
    attempt: 1,
    owner,
    fileName: fits ? fileName : `${safeName(fileName.replace(jobExtension, ''))}.json`,
  };
}

/** A record has two spellings, so that its owner can prove itself by a rename that changes nothing. */
export function claimFileName(record: ClaimRecord, isPadded = false): string {
  const {runId, attempt, lastWrite, owner, fileName} = record;
  const progress = `${isPadded ? 0 : ''}${attempt}${lastWrite === undefined ? '' : `w${lastWrite}`}`;
  return [runId, progress, owner, fileName].join('@');
}

/** Gives nothing for a file that someone put in `running` by hand. */
export function parseClaimName(name: string): ClaimRecord | undefined {
  const [, runId, attempt, lastWrite, owner, fileName] = namePattern.exec(name) ?? [];
  if (!runId || !owner || !fileName) return undefined;
  const written = lastWrite !== undefined && {lastWrite: Number(lastWrite)};
  return {runId, attempt: Number(attempt), ...written, owner, fileName};
}
