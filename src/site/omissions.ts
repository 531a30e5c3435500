import type {Job} from '../model/job/job.js';
import {limits} from '../model/limits.js';
import type {CapHit, SkippedPage} from '../model/report/site.js';
import {counted, grouped} from '../model/wording.js';
import type {Skip} from './plan/frontier.js';

export interface Omissions {
  skipped: SkippedPage[];
  caps: CapHit[];
  doubts: string[];
  warnings: string[];
}

/** For each reason, so that a thousand links to a calendar hide no dead link. */
const mostListed = 5000;
const mostDoubts = 20;

/** What a job did not test, in the terms of its report. */
export function omissionsOf(
  job: Job,
  skips: Skip[],
  {tested, ranOutOfTime}: {tested: number; ranOutOfTime: boolean},
): Omissions {
  const counts = new Map<Skip['reason'], number>();
  const skipped: SkippedPage[] = [];
  const doubts: string[] = [];
  for (const {reason, ...page} of skips) {
    const count = (counts.get(reason) ?? 0) + 1;
    counts.set(reason, count);
    if (reason === 'untested') {
      if (count <= mostDoubts) doubts.push(`${page.url} was not tested. ${page.detail}`);
    } else if (count <= mostListed) {
      const isCap = reason === 'maxPages' || reason === 'maxDepth';
      skipped.push(
        isCap
          ? {
              ...page,
              reason: 'cap',
              detail: ranOutOfTime && reason === 'maxPages' ? 'time' : reason,
            }
          : {...page, reason},
      );
    }
  }
  const moreDoubts = (counts.get('untested') ?? 0) - mostDoubts;
  if (moreDoubts > 0) doubts.push(`${counted(moreDoubts, 'more page')} could not be tested.`);
  const refusals = counts.get('login') ?? 0;
  if (job.login && refusals > tested) {
    doubts.push(
      `${counted(refusals, 'page')} asked for a login in spite of the job's, which is more than were tested. Check that "verify" shows only to a logged-in visitor, or exclude those pages.`,
    );
  }
  const warnings = [...counts]
    .filter(([reason, count]) => reason !== 'untested' && count > mostListed)
    .map(
      ([reason, count]) =>
        `Of ${grouped(count)} addresses skipped as "${reason}", ${grouped(mostListed)} are listed.`,
    );
  if (tested === 1 && counts.has('action')) {
    warnings.push(
      'Only one page was tested, and links that may change something were skipped. Name those that are safe in "crawl.follow".',
    );
  }
  return {skipped, doubts, warnings, caps: capsOf(job, counts, ranOutOfTime)};
}

function capsOf(
  {crawl}: Job,
  counts: Map<Skip['reason'], number>,
  ranOutOfTime: boolean,
): CapHit[] {
  const caps: CapHit[] = [];
  const add = (reason: Skip['reason'], name: string, limit: string, setByJob: boolean): void => {
    const count = counts.get(reason);
    const message = `${limit} left ${counted(count ?? 0, 'address', 'addresses')} unvisited.`;
    if (count) caps.push({name, message, setByJob});
  };
  const maxPages = crawl?.maxPages;
  const pageLimit = `The limit of ${counted(maxPages ?? limits.pages, 'page')}`;
  if (ranOutOfTime)
    add('maxPages', 'time', `The limit of ${limits.siteMs / 3_600_000} hours`, false);
  else add('maxPages', 'maxPages', pageLimit, maxPages !== undefined);
  add('maxDepth', 'maxDepth', `A maxDepth of ${crawl?.maxDepth}`, true);
  return caps;
}
