// Which of a site's pages a run has lost, as against those that its job no longer asks for.
import {countBy, unique} from '../../model/collections.js';
import type {SeriesHistory, TestedPages} from '../../model/history.js';
import type {Job} from '../../model/job/job.js';
import {namedPages} from '../../model/job/pages.js';
import type {LostPages} from '../../model/report/history.js';
import type {SkippedPage} from '../../model/report/site.js';

/** The reasons to skip a page that lie with the site. All others are rules of the job, or ours. */
const siteCauses: Partial<Record<string, string>> = {
  'dead-link': 'dead',
  robots: 'barred by robots.txt',
  login: 'behind a login',
  'not-html': 'no longer HTML',
  'other-origin': 'redirected to another site',
};
const unseen = 'redirected, or no longer linked or listed';
const mostListed = 200;

export function testedPagesOf(
  job: Pick<Job, 'target' | 'urls' | 'sitemap' | 'crawl'>,
  {run, urls, pageKey}: {run: string; urls: string[]; pageKey: SeriesHistory['pageKey']},
): TestedPages {
  const sources = [
    ...namedPages(job as Job).map(pageKey),
    ...(job.sitemap ? [`sitemap ${pageKey(job.sitemap)}`] : []),
    ...(job.crawl ? ['crawl'] : []),
  ];
  return {run, pages: unique(urls.map(pageKey)), sources};
}

export function lostPagesOf(
  before: TestedPages,
  now: TestedPages,
  {skipped, maxPages = Infinity}: {skipped: SkippedPage[]; maxPages: number | undefined},
): LostPages | undefined {
  const [tested, sources] = [new Set(now.pages), new Set(now.sources)];
  const reasons = new Map(skipped.map(({url, reason}) => [url, reason]));
  const missing = before.pages.filter(page => !tested.has(page));
  // What lies beyond a page that the job has given up is not seen either, and is no loss.
  const coversLess =
    before.sources.some(source => !sources.has(source)) ||
    missing.some(page => reasons.has(page) && !siteCauses[reasons.get(page) ?? '']);
  const gone = missing.flatMap(page => {
    const reason = reasons.get(page);
    const isExpected = !coversLess || sources.has(page);
    const cause = reason ? siteCauses[reason] : isExpected ? unseen : undefined;
    return cause ? {page, cause} : [];
  });
  const expected = Math.min(before.pages.length - missing.length + gone.length, maxPages);
  // Where as many pages have come as have gone, as on a news site, only broken ones are missed.
  const lost = tested.size < expected ? gone : gone.filter(({cause}) => cause !== unseen);
  if (lost.length === 0) return undefined;
  return {
    count: lost.length,
    of: before.pages.length,
    run: before.run,
    isMost: tested.size < expected / 2,
    causes: countBy(lost, ({cause}) => cause),
    pages: lost.slice(0, mostListed),
  };
}
