import {limits} from '../model/limits.js';
import {grouped} from '../model/wording.js';
import {type Problem, problemAt} from './problem.js';

export const tooLarge: Problem = {
  message: `The job is larger than ${limits.jobBytes / 1024 / 1024} MB.`,
  fix: 'Split it into several jobs, or check that this file is a job.',
  path: [],
};

const tooDeep: Problem = {
  message: `The job nests lists and objects more than ${limits.jobNesting} deep.`,
  fix: 'Flatten the data that it carries.',
  path: [],
};

export const tooManyActs = problemAt(
  ['acts'],
  `has more than ${grouped(limits.acts)} acts`,
  'Split the flow into several jobs.',
);

const tooManyValues: Problem = {
  ...tooLarge,
  message: `The job holds more than ${grouped(limits.jobValues)} values.`,
};

/** The refusal that is due at a job's nth value, which opens a list or object at `depth`, or is at 0. */
export function breachAt(nth: number, depth: number): Problem | undefined {
  if (depth > limits.jobNesting) return tooDeep;
  return nth > limits.jobValues ? tooManyValues : undefined;
}

/** A caller's value as a file would have held it, and within the same bounds. */
export function copyAsJson(value: unknown): {value: unknown} | {problem: Problem} {
  const depths = new WeakMap<object, number>();
  let breach: Problem | undefined;
  let values = 0;
  let characters = 0;
  function measure(this: object, key: string, item: unknown): unknown {
    const nests = typeof item === 'object' && item !== null;
    const depth = nests ? (depths.get(this) ?? 0) + 1 : 0;
    if (nests) depths.set(item, depth);
    characters += key.length + (typeof item === 'string' ? item.length : 0);
    breach = characters > limits.jobBytes ? tooLarge : breachAt(++values, depth);
    if (breach) throw new RangeError(breach.message);
    return item;
  }
  try {
    return {value: JSON.parse(JSON.stringify(value, measure) ?? 'null')};
  } catch {
    const fix = 'Remove circular references and BigInts.';
    return {problem: breach ?? problemAt([], 'cannot be written as JSON', fix)};
  }
}
