import {resolveUrl} from '../session/access.js';
import {headersByOrigin} from '../session/requests.js';
import type {Tab} from '../session/session.js';
import {rootFrameId} from '../worlds/isolated-realm.js';
import {VisitFault} from './arrival.js';

/** Keeps a visit from being sent on to an address that acts. */
export interface RedirectFilter {
  /** `earlier` has the addresses that led to this one. */
  blocks(url: string, earlier: string[]): boolean;
  /** Whether to spend a request on it, in a browser that cannot stop a redirect. */
  isWorthAsking: boolean;
}

const mostRedirects = 20;
const ignore = (): void => {};

/** Performs a visit. Rejects with the reason `barredRedirect` in place of requesting a blocked address. */
export async function withRedirectFilter<T>(
  tab: Tab,
  {url, redirectFilter: filter}: {url: string; redirectFilter?: RedirectFilter | undefined},
  visit: () => Promise<T>,
): Promise<T> {
  const start = resolveUrl(url, tab.session.browsing.settings);
  if (!filter || !start.startsWith('http')) return visit();
  if (tab.session.choice.id === 'chromium') return intercepting(tab, filter, visit);
  if (filter.isWorthAsking) await askAhead(tab, start, filter);
  return visit();
}

/** Playwright's routes see no redirect. The protocol sees each, and a script's or a refresh's too. */
async function intercepting<T>(
  tab: Tab,
  filter: RedirectFilter,
  visit: () => Promise<T>,
): Promise<T> {
  const trail: string[] = [];
  let stop: (fault: VisitFault) => void = ignore;
  const blocked = new Promise<never>((_resolve, reject) => {
    stop = reject;
  });
  const protocol = await tab.call('bar redirects', async page => {
    const session = await page.context().newCDPSession(page);
    const outermostId = await rootFrameId(session);
    session.on('Fetch.requestPaused', ({requestId, frameId, request: {url}}) => {
      const isOutermost = frameId === outermostId;
      if (isOutermost && trail.length > 0 && filter.blocks(url, trail)) {
        stop(faultAt(url));
        session.send('Fetch.failRequest', {requestId, errorReason: 'Aborted'}).catch(ignore);
        return;
      }
      if (isOutermost) trail.push(url);
      session.send('Fetch.continueRequest', {requestId}).catch(ignore);
    });
    await session.send('Fetch.enable', {patterns: [{resourceType: 'Document'}]});
    return session;
  });
  // After a fault the interception ends with the page, whose script may try again.
  const arrival = await Promise.race([blocked, visit()]);
  protocol.detach().catch(ignore);
  return arrival;
}

/** Walks the redirects step by step with the session's cookies. What fails here is left to the visit. */
async function askAhead(tab: Tab, start: string, filter: RedirectFilter): Promise<void> {
  const {browsing, context} = tab.session;
  const added = headersByOrigin(browsing);
  const trail: string[] = [];
  for (let url = start; trail.length < mostRedirects; ) {
    const options = {maxRedirects: 0, headers: added.get(new URL(url).origin) ?? {}};
    const location = await tab.call('ask ahead', async () => {
      const response = await context.request.get(url, options).catch(() => undefined);
      await response?.dispose();
      return response && Math.floor(response.status() / 100) === 3 && response.headers().location;
    });
    const next = location ? URL.parse(location, url)?.href : undefined;
    if (!next?.startsWith('http')) return;
    trail.push(url);
    if (filter.blocks(next, trail)) throw faultAt(next);
    url = next;
  }
}

function faultAt(url: string): VisitFault {
  const fault = new VisitFault('barredRedirect', `It leads to ${url}, which may change something`);
  fault.url = url;
  return fault;
}
