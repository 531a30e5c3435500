import type {Isolation} from '../../model/job/fields.js';
import type {Job} from '../../model/job/job.js';
import type {Settings} from '../../model/settings.js';

export interface PageChoice {
  /**
   * - `live`: the page on which the state was read.
   * - `sealed`: a replay that is answered from the live page's record, and cannot reach the site.
   * - `online`: a replay against the site itself.
   */
  kind: 'live' | 'sealed' | 'online';
  /** The state's other tests use the same page. */
  isShared: boolean;
}

export interface PageNeed {
  /** The test focuses, scrolls, clicks, types or restyles. */
  operates: boolean;
  isolation: Isolation;
  /** The live page still shows the state. */
  isShowing: boolean;
  /** The test asks for another browser than the flow's. */
  inOtherBrowser: boolean;
  hasInteractions: boolean;
  replayWrites: boolean;
}

export function isolationOf(job: Job, {jobDefaults}: Settings): Isolation {
  return job.isolation ?? jobDefaults.isolation;
}

export function sharesLivePage(isolation: Isolation): boolean {
  return isolation === 'auto' || isolation === 'page';
}

export function choosePage(need: PageNeed): PageChoice {
  if (need.operates) return {kind: 'sealed', isShared: false};
  const isShared = sharesLivePage(need.isolation) && !need.inOtherBrowser;
  if (isShared && need.isShowing) return {kind: 'live', isShared};
  // A site may send another browser another page, and a mere visit repeats no write.
  const mayReachSite = need.replayWrites || (need.inOtherBrowser && !need.hasInteractions);
  return {kind: mayReachSite ? 'online' : 'sealed', isShared};
}
