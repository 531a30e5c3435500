import type {Isolation} from '../../model/job/fields.js';

/**
 * - `live`: the page on which the state was read.
 * - `sealed`: a replay that is answered from the live page's record, and cannot reach the site.
 * - `online`: a replay against the site itself.
 */
export type PageKind = 'live' | 'sealed' | 'online';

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

export function sharesLivePage(isolation: Isolation): boolean {
  return isolation === 'auto' || isolation === 'page';
}

export function choosePage(need: PageNeed): PageKind {
  if (need.operates) return 'sealed';
  if (sharesLivePage(need.isolation) && need.isShowing && !need.inOtherBrowser) return 'live';
  // A site may send another browser another page, and a mere visit repeats no write.
  return need.replayWrites || (need.inOtherBrowser && !need.hasInteractions) ? 'online' : 'sealed';
}
