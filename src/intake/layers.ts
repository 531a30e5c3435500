// A job and the files that it `extends`. Each is tidied alone, and they are checked as one.
import {jobInput} from '../model/job/job.js';
import {limits} from '../model/limits.js';
import {tooManyActs} from './bounds.js';
import {type JsonDocument, parseDocument} from './parse.js';
import {type Diagnostics, type Problem, problemAt} from './problem.js';
import {fold} from './spelling.js';
import {stripResults} from './strip-results.js';
import {tidy} from './tidy.js';
import {isObject, type JsonObject} from './values.js';

export interface SharedFile {
  /** The same however the file was named. */
  path: string;
  shownAs: string;
  bytes: Uint8Array;
}

/** Why a name gives no shared file. `absent`: it may yet arrive. */
export interface NoSharedFile {
  fault: string;
  fix: string;
  absent?: boolean;
}

/** Finds what `extends` names, in a job or in the shared file `from`. */
export type FindShared = (name: string, from?: SharedFile) => Promise<SharedFile | NoSharedFile>;

export interface Layer extends Diagnostics {
  draft: JsonObject;
  /** The properties that it sets to `null` or `false`, and so does not inherit. */
  unset: string[];
  /** Gives a problem this layer's file, line and column. */
  place(problem: Problem): Problem;
}

/** The job first, then what it extends. With a `stop`, that chain is broken and cannot be checked. */
export interface Layers {
  layers: Layer[];
  stop?: {problems: Problem[]; unreadable: boolean};
}

type Parsed = Pick<JsonDocument, 'value'> & Partial<JsonDocument>;

export async function readLayers(job: Parsed, find: FindShared | undefined): Promise<Layers> {
  const layers: Layer[] = [];
  const chain: SharedFile[] = [];
  const stop = (problems: Problem[], unreadable = false): Layers => ({
    layers,
    stop: {problems, unreadable},
  });
  for (let parsed = job; ; ) {
    const {value, locate, duplicates = []} = parsed;
    const file = chain.at(-1)?.shownAs;
    const place: Layer['place'] = problem => ({
      ...locate?.(problem.path),
      ...(file && {file}),
      ...problem,
    });
    if (!isObject(value)) return stop([place(notAnObject)]);
    if (hasTooManyActs(value)) return stop([place(tooManyActs)]);
    const layer = toLayer(value, duplicates, place);
    layers.push(layer);
    const name = layer.draft.extends;
    if (typeof name !== 'string') return {layers};
    const shared = await follow(name, chain, find);
    if ('fault' in shared) {
      return stop([place(problemAt(['extends'], shared.fault, shared.fix))], shared.absent);
    }
    const document = parseDocument(shared.bytes);
    if ('problems' in document) {
      const problems = document.problems.map(problem => ({...problem, file: shared.shownAs}));
      return stop(problems, document.unreadable);
    }
    chain.push(shared);
    parsed = document;
  }
}

const notAnObject = problemAt(
  [],
  'must be an object in curly brackets',
  'Write one job, such as {"url": "https://example.org/"}.',
);

function hasTooManyActs(job: JsonObject): boolean {
  return Object.entries(job).some(
    ([key, acts]) => fold(key) === 'acts' && Array.isArray(acts) && acts.length > limits.acts,
  );
}

function toLayer(value: JsonObject, duplicates: Problem[], place: Layer['place']): Layer {
  const found: Diagnostics = {problems: [...duplicates], warnings: []};
  const draft = tidy(jobInput, stripResults(value, found.warnings), [], found) as JsonObject;
  const unset = Object.keys(value).filter(key => value[key] === null || value[key] === false);
  const [problems, warnings] = [found.problems.map(place), found.warnings.map(place)];
  return {draft, unset: unset.map(fold), place, problems, warnings};
}

async function follow(
  name: string,
  chain: SharedFile[],
  find: FindShared | undefined,
): Promise<SharedFile | NoSharedFile> {
  if (!find) return {fault: 'works only in a job file', fix: 'Copy the settings into the job.'};
  if (chain.length >= limits.sharedFiles) {
    return {fault: `makes a chain of more than ${limits.sharedFiles} files`, fix: 'Join some.'};
  }
  const shared = await find(name.trim(), chain.at(-1));
  if ('fault' in shared || !chain.some(({path}) => path === shared.path)) return shared;
  return {fault: `leads in a circle, back to ${shared.shownAs}`, fix: 'Remove it from one file.'};
}
