import {unique} from '../collections.js';
import type {Job} from './job.js';

export function isSiteJob(job: Job): boolean {
  return Boolean(job.urls ?? job.sitemap ?? job.crawl);
}

/** The pages that the job itself names, each once. A job with only a sitemap names none. */
export function namedPages({target, urls = []}: Job): string[] {
  return unique(target.url && !target.implied ? [target.url, ...urls] : urls);
}

/** Whether the site may know the visitor. Acts that type may be logging in. */
export function hasSession({login, auth, acts, target}: Job): boolean {
  const isInUrl = Boolean(URL.parse(target.url ?? '')?.username);
  return Boolean(login ?? auth) || isInUrl || acts.some(({type}) => type === 'text');
}

export type CrawlRules = NonNullable<Job['crawl']>;
