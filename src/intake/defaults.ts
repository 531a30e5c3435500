import type {z} from 'zod';
import type {Job, jobInput} from '../model/job/job.js';
import {toTimeStamp} from '../model/time.js';
import {type Draft, objectsIn, valueAt} from './values.js';

/** Spells out the short form, and fills in the defaults that depend on the rest of the job. */
export function toNormalForm(input: z.output<typeof jobInput>, defaultId: string): Job {
  const {$schema: _schema, url: _url, id = defaultId, ...rest} = input;
  const now = toTimeStamp(new Date());
  const compares = input.acts.some(act => act.type === 'visual');
  return {
    id,
    ...rest,
    creationTimeStamp: input.creationTimeStamp ?? now,
    executionTimeStamp: input.executionTimeStamp ?? now,
    target: {...input.target, url: firstPageOf(input) as string},
    visual: {mode: compares ? 'fail' : 'off', updateBaselines: false, ...input.visual},
  };
}

/** The job's own URL, else that of its first launch act, else the first that any act names. */
export function firstPageOf(job: Draft): unknown {
  const acts = objectsIn(job.acts).map(([, act]) => act);
  return [
    job.url,
    valueAt(job, 'target', 'url'),
    ...acts.filter(act => act.type === 'launch').map(pageOf),
    ...acts.map(pageOf),
  ].find(url => url !== undefined);
}

function pageOf(act: Draft): unknown {
  if (act.type === 'url') return act.which;
  if (act.type !== 'launch' && act.type !== 'test') return undefined;
  return valueAt(act, 'launch', 'target', 'url') ?? valueAt(act, 'target', 'url');
}

/** A file's name without its folder and extension. Notepad adds `.txt` to `.json`. */
export function idFromFileName(fileName: string): string | undefined {
  const name = fileName.split(/[/\\]/).at(-1);
  return name?.replace(/\.jsonc?(\.txt)?$/i, '') || undefined;
}
