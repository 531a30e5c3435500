import {describeProblem} from '../../src/intake/problem.js';
import {checkJob, readJob} from '../../src/intake/read-job.js';

export const url = 'https://example.org/';

export const readText = (text: string, fileName = 'job.json') =>
  readJob(Buffer.from(text), fileName);

/** The normal form of a job that must be valid. */
export async function normalForm(value: unknown) {
  const reading = await checkJob(value);
  if (!reading.job) throw new Error(reading.problems.map(each => describeProblem(each)).join('\n'));
  return reading.job;
}

/** The faults of a job that has a page and these properties, as sentences. */
export async function faultsOf(properties: object) {
  const reading = await checkJob({url, ...properties});
  return reading.job ? [] : reading.problems.map(each => describeProblem(each));
}

export async function warningsOf(properties: object) {
  return (await checkJob({url, ...properties})).warnings.map(each => describeProblem(each));
}
