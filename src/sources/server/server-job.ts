import {parseDocument} from '../../intake/parse.js';
import {describeProblem} from '../../intake/problem.js';
import {readJob} from '../../intake/read-job.js';
import {isObject} from '../../intake/values.js';
import {type Payload, payloadOf} from '../payload.js';

type JsonObject = Record<string, unknown>;

/** What the server sent, or why that is no JSON object. */
export function objectIn(bytes: Uint8Array): JsonObject | string {
  const parsed = parseDocument(bytes);
  if (!('value' in parsed)) return parsed.problems.map(one => describeProblem(one))[0] ?? '';
  return isObject(parsed.value) ? parsed.value : 'It is not a JSON object.';
}

/** A server's job can extend no file of this machine, and approve no baseline. */
export async function readServerJob(
  bytes: Uint8Array,
  name: string,
  workerId: string | undefined,
): Promise<Payload> {
  const payload = payloadOf(await readJob(bytes, name));
  return payload.kind === 'job' ? {...payload, job: signed(payload.job, workerId)} : payload;
}

/** Servers look for the worker's ID in the report's `sources.agent`. */
export function signed<T extends JsonObject>(job: T, workerId: string | undefined): T {
  const sources = typeof job.sources === 'object' ? job.sources : {};
  return workerId ? {...job, sources: {...sources, agent: workerId}} : job;
}
