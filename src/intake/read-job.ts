import {type Job, jobInput} from '../model/job/job.js';
import {limits} from '../model/limits.js';
import {copyAsJson, tooManyActs} from './bounds.js';
import {crossCheck} from './cross-checks.js';
import {idFromFileName, toNormalForm} from './defaults.js';
import {settleDevice} from './device-names.js';
import {parseDocument} from './parse.js';
import {type Problem, problemAt, type Remarks} from './problem.js';
import {fold} from './spelling.js';
import {stripResults} from './strip-results.js';
import {tidy} from './tidy.js';
import {type Draft, isObject} from './values.js';
import {explainIssues} from './wording.js';

export type JobReading =
  | {job: Job; warnings: Problem[]}
  | {
      job?: undefined;
      problems: Problem[];
      warnings: Problem[];
      /** Empty, cut short or otherwise not parsable, so possibly still being copied. */
      unreadable: boolean;
    };

/** Reads a job file into normal form, or lists every fault in it with its line and column. */
export async function readJob(bytes: Uint8Array, fileName: string): Promise<JobReading> {
  const document = parseDocument(bytes);
  if ('problems' in document) return {...document, warnings: []};
  const {job, problems, warnings} = await examine(document.value, idFromFileName(fileName));
  const placed = (list: Problem[]): Problem[] =>
    list
      .map(problem => ({...document.locate(problem.path), ...problem}))
      .sort((one, other) => one.line - other.line || one.column - other.column);
  return toReading({
    job,
    problems: placed([...document.duplicates, ...problems]),
    warnings: placed(warnings),
  });
}

/** The same for a job that is already a value, which is left unchanged. */
export async function checkJob(value: unknown, defaultId?: string): Promise<JobReading> {
  const copy = copyAsJson(value);
  return toReading(
    'problem' in copy ? refusal(copy.problem) : await examine(copy.value, defaultId),
  );
}

interface Examination extends Remarks {
  job?: Job | undefined;
}

async function examine(value: unknown, defaultId = 'job'): Promise<Examination> {
  if (!isObject(value)) {
    const fix = 'Write one job, such as {"url": "https://example.org/"}.';
    return refusal(problemAt([], 'must be an object in curly brackets', fix));
  }
  if (hasTooManyActs(value)) return refusal(tooManyActs);
  const remarks: Remarks = {problems: [], warnings: []};
  const draft = tidy(jobInput, stripResults(value, remarks.warnings), [], remarks) as Draft;
  const deviceProblems = await settleDevice(draft);
  const {data, error} = jobInput.safeParse(draft);
  const across = crossCheck(draft);
  return {
    job: data && across.problems.length === 0 ? toNormalForm(data, defaultId) : undefined,
    problems: [
      ...remarks.problems,
      ...deviceProblems,
      ...explainIssues(jobInput, draft, error?.issues ?? []),
      ...across.problems,
    ],
    warnings: [...remarks.warnings, ...across.warnings],
  };
}

function hasTooManyActs(job: Draft): boolean {
  return Object.entries(job).some(
    ([key, acts]) => fold(key) === 'acts' && Array.isArray(acts) && acts.length > limits.acts,
  );
}

function refusal(problem: Problem): Examination {
  return {problems: [problem], warnings: []};
}

function toReading({job, problems, warnings}: Examination): JobReading {
  return job && problems.length === 0 ? {job, warnings} : {problems, warnings, unreadable: false};
}
