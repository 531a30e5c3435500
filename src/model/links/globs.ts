import {unique} from '../collections.js';
import type {CrawlRules} from '../job/pages.js';
import {matchesWildcard} from '../wildcard.js';
import {decoded} from './url-parts.js';

/** Whether a job's `include` and `exclude` let a page in. */
export function isIncluded(url: string, {include = [], exclude = []}: CrawlRules): boolean {
  return (include.length === 0 || matchesAny(url, include)) && !matchesAny(url, exclude);
}

/** Whether a job's `follow` says that a link is safe, whatever it looks like. */
export function isVouchedFor(url: string, {follow = []}: CrawlRules): boolean {
  return matchesAny(url, follow);
}

function matchesAny(url: string, globs: string[]): boolean {
  if (globs.length === 0) return false;
  const {pathname, search, hash} = new URL(url);
  // People write a glob for the whole URL or for its path, with or without escapes.
  const paths = [pathname, `${pathname}${search}${hash}`];
  const written = [url, ...paths, ...paths.map(path => path.slice(1))];
  const forms = unique([...written, ...written.map(decoded)]);
  // In other tools `/**/` also stands for no folder at all.
  return globs
    .flatMap(glob => [glob, glob.replaceAll('/**/', '/')])
    .some(glob => forms.some(form => matchesWildcard(form, glob)));
}
