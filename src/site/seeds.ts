import {resolveUrl} from '../browser/session/access.js';
import type {Job} from '../model/job/job.js';
import {movedUrl} from '../model/job/moved.js';
import {namedPages} from '../model/job/pages.js';
import type {Settings} from '../model/settings.js';
import type {Fetch} from './plan/fetch.js';
import {readSitemap, type Sitemap} from './plan/sitemap.js';

/** The pages that a job starts from. */
export interface Seeds {
  own: string[];
  sitemap: Sitemap;
}

export async function seedsOf(job: Job, settings: Settings, fetch: Fetch): Promise<Seeds> {
  const absolute = (url: string): string => new URL(resolveUrl(url, settings)).href;
  const own = namedPages(job).map(absolute);
  if (!job.sitemap) return {own, sitemap: {pages: [], foreign: [], problems: []}};
  const site = [absolute(job.target.url ?? job.sitemap), ...own];
  // A preview's sitemap mostly lists the live site's addresses.
  const move = (url: string): string => movedUrl(job, url);
  return {own, sitemap: await readSitemap(absolute(job.sitemap), site, fetch, move)};
}
