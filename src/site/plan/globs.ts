import {unescape as decode} from 'node:querystring';
import {matchesWildcard} from '../../analysis/wildcard.js';
import {unique} from '../../model/collections.js';
import type {CrawlRules} from '../../model/job/pages.js';

/** Whether a job's `include` and `exclude` let a page in. */
export function isIncluded(url: string, {include = [], exclude = []}: CrawlRules): boolean {
  if (include.length + exclude.length === 0) return true;
  const {pathname, search, hash} = new URL(url);
  // People write a glob for the whole URL or for its path, with or without escapes.
  const paths = [pathname, `${pathname}${search}${hash}`];
  const written = [url, ...paths, ...paths.map(path => path.slice(1))];
  const forms = unique([...written, ...written.map(form => decode(form))]);
  const matches = (glob: string): boolean =>
    // In other tools `/**/` also stands for no folder at all.
    [glob, glob.replaceAll('/**/', '/')].some(one =>
      forms.some(form => matchesWildcard(form, one)),
    );
  return (include.length === 0 || include.some(matches)) && !exclude.some(matches);
}
