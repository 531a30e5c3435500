import type {Act} from '../model/job/acts.js';
import type {Job} from '../model/job/job.js';
import type {Visit} from './plan/visit.js';

/** The job of a site, as the job of one of its pages. */
export function pageJob(job: Job, {url, named}: Visit): Job {
  const {urls: _urls, sitemap: _sitemap, crawl: _crawl, ...shared} = job;
  const page = {...shared, target: {url}, acts: job.acts.map(onOwnPage)};
  // A link may be dead, or redirect, and the crawl lists that.
  return named
    ? page
    : {...page, strict: false, navigation: {...job.navigation, failFast4xx: true}};
}

/** A launch that names a URL would have every page of the site test that one. */
function onOwnPage(act: Act): Act {
  if (act.type !== 'launch' && act.type !== 'test') return act;
  const own = structuredClone(act);
  delete own.target;
  if (own.type === 'test') delete own.launch?.target;
  return own;
}
