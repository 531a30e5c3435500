import {limits} from '../model/limits.js';
import {type Problem, problemAt} from './problem.js';

export const tooLarge: Problem = {
  message: `The job is larger than ${limits.jobBytes / 1024 / 1024} MB.`,
  fix: 'Split it into several jobs, or check that this file is a job.',
  path: [],
};

export const tooDeep: Problem = {
  message: `The job nests lists and objects more than ${limits.jobNesting} deep.`,
  fix: 'Flatten the data that it carries.',
  path: [],
};

export const tooManyActs = problemAt(
  ['acts'],
  `has more than ${limits.acts} acts`,
  'Split the flow into several jobs.',
);

/** A caller's value as a file would have held it, and within the same bounds. */
export function copyAsJson(value: unknown): {value: unknown} | {problem: Problem} {
  const depths = new WeakMap<object, number>();
  let refusal = problemAt(
    [],
    'cannot be written as JSON',
    'Remove circular references and BigInts.',
  );
  let size = 0;
  function measure(this: object, key: string, item: unknown): unknown {
    const depth = (depths.get(this) ?? 0) + 1;
    const nests = typeof item === 'object' && item !== null;
    if (nests) depths.set(item, depth);
    size += (Array.isArray(this) ? 0 : key.length) + (typeof item === 'string' ? item.length : 1);
    if (size <= limits.jobBytes && !(nests && depth > limits.jobNesting)) return item;
    refusal = size > limits.jobBytes ? tooLarge : tooDeep;
    throw new RangeError(refusal.message);
  }
  try {
    return {value: JSON.parse(JSON.stringify(value, measure) ?? 'null')};
  } catch {
    return {problem: refusal};
  }
}
