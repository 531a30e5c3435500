import type {RedirectFilter} from '../../browser/visit/redirect-filter.js';
import {isVouchedFor} from '../../model/links/globs.js';
import type {Caution} from '../../model/links/link-action.js';
import {urlAction} from '../../model/links/url-action.js';
import {isSameSite} from './address.js';

/** Where the visit of a page that a job came upon may not be sent on to. */
export function redirectFilterOf(start: string, {rules, hasSession}: Caution): RedirectFilter {
  return {
    isWorthAsking: hasSession,
    blocks(url, earlier) {
      const action = isVouchedFor(url, rules) ? undefined : urlAction(url, hasSession);
      // A single sign-on passes nonces to another site and back, and a page may pass one to itself.
      const isAbroad = [...earlier, url].some(step => !isSameSite(step, start));
      if (action === 'token') return !isAbroad && pathOf(url) !== pathOf(start);
      return action === 'logout' || (action === 'address' && isSameSite(url, start));
    },
  };
}

function pathOf(url: string): string {
  return new URL(url).pathname;
}
