import {preventionsOfAll} from '../model/preventions.js';
import type {RejectedJob} from '../model/report/report.js';
import {stripResults} from './strip-results.js';

/** What stands for the report of a job that could not be run. */
export function rejectedJob(job: unknown, abortMessage: string): RejectedJob {
  // The input may be an old report, whose results must not pass for this job's.
  // Nor can the credentials of a job that was not understood be blanked one by one.
  const kept = Object.entries(stripResults(copyOf(job), [])).filter(
    ([key]) => !/^(run|quality|auth|login)$/i.test(key),
  );
  const input = Object.fromEntries(kept);
  const preventions = preventionsOfAll(input, abortMessage);
  return {
    ...input,
    jobData: {aborted: true, abortedAct: null, abortMessage, preventions},
    catalog: {},
    findings: [],
    verdict: 'inconclusive',
  };
}

/** What cannot be copied as a JSON object is left out. */
function copyOf(job: unknown): Record<string, unknown> {
  try {
    const copy = JSON.parse(JSON.stringify(job));
    return copy?.constructor === Object ? copy : {};
  } catch {
    return {};
  }
}
