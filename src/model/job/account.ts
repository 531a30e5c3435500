import {placeholderOf} from '../placeholder.js';
import type {Job} from './job.js';
import {namedUrls} from './named-urls.js';

export type Mask = (text: string) => string;

const shortestName = 6;

/**
 * Gives the function that leaves the name of the job's account out of a text, for ids and keys:
 * they must not depend on who logs in. Gives nothing if the job spells out no such name.
 */
export function accountMaskOf(job: Job): Mask | undefined {
  const typed = (job.login?.acts ?? []).flatMap(act => (act.type === 'text' ? act.what : []));
  const urls = namedUrls(job).join(' ');
  const spellings = [...typed, job.auth?.basic?.username ?? '']
    .filter(name => name.length >= shortestName && !urls.includes(name) && !/__\w+__/.test(name))
    .flatMap(name => [name, encodeURI(name), encodeURIComponent(name)])
    .sort((one, other) => other.length - one.length)
    .map(spelling => spelling.replace(/\W/g, '\\$&'));
  if (spellings.length === 0) return undefined;
  const pattern = new RegExp(spellings.join('|'), 'gi');
  return text => text.replace(pattern, placeholderOf());
}
