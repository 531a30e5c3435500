import type {CDPSession, Page} from 'playwright';
import {namedUrls} from '../../model/job/named-urls.js';
import {sleep, withDeadline} from '../../system/deadline.js';
import type {Browsing} from './browsing.js';
import type {ContextLease, ContextRequest} from './context-lease.js';
import {headersByOrigin} from './requests.js';

interface Waiting {
  seat: ContextLease;
  kind: string;
  timer: NodeJS.Timeout;
}

/** A renderer's memory creeps up from page to page. */
const pagesPerContext = 40;
const waitMs = 2000;
const clearMs = 5000;
const blank = 'about:blank';
const storageTypes = 'local_storage,indexeddb,cache_storage,file_systems,storage_buckets';

/**
 * Passes seats on between the pages of one job, emptied of cookies and storage. A renderer that is
 * kept has the engines compiled. Seats never pass between jobs: the answer to a beacon can still
 * set a cookie after the clearing, and the HTTP cache stays.
 */
export class ContextPool {
  readonly #waiting = new Set<Waiting>();
  readonly #uses = new WeakMap<ContextLease, number>();

  take(browsing: Browsing, request: ContextRequest): ContextLease | undefined {
    const kind = kindOf(browsing, request);
    for (const waiting of this.#waiting) {
      if (waiting.kind !== kind || waiting.seat.first.page.isClosed()) continue;
      clearTimeout(waiting.timer);
      this.#waiting.delete(waiting);
      return waiting.seat;
    }
    return undefined;
  }

  /** Says whether it took the seat. `origins` are those of all the documents that it has shown. */
  async offer(seat: ContextLease, browsing: Browsing, origins: Set<string>): Promise<boolean> {
    const kind = kindOf(browsing, seat.request);
    const uses = (this.#uses.get(seat) ?? 0) + 1;
    if (kind === undefined || uses >= pagesPerContext) return false;
    const deadline = {ms: clearMs, message: 'The page was not cleared.', signal: browsing.signal};
    const clearing = withDeadline(deadline, signal => clear(seat, origins, signal));
    if (!(await clearing.catch(() => false))) return false;

    this.#uses.set(seat, uses);
    const expire = (): void => {
      this.#waiting.delete(waiting);
      seat.close().catch(() => {});
    };
    const waiting = {seat, kind, timer: setTimeout(expire, waitMs).unref()};
    this.#waiting.add(waiting);
    return true;
  }
}

/** All in which one job's seats can differ, or nothing for a seat that clearing cannot restore. */
function kindOf(browsing: Browsing, request: ContextRequest): string | undefined {
  const {choice, dedicated, blocks, interceptor, storageState} = request;
  const opensFiles = namedUrls(browsing.job).some(url => url.startsWith('file:'));
  if (dedicated || blocks || interceptor || opensFiles || storageState?.origins.length)
    return undefined;
  return JSON.stringify([choice, storageState?.cookies, [...headersByOrigin(browsing)]]);
}

async function clear(
  {context, first, request, hadRemoteFrame}: ContextLease,
  origins: Set<string>,
  signal: AbortSignal,
): Promise<boolean> {
  const {page, protocol} = first;
  // A frame in another process unloads in its own time, and nothing tells when it has.
  if (!protocol || hadRemoteFrame) return false;
  await leave(page, protocol, signal);
  if (context.pages().length > 1 || context.serviceWorkers().length > 0) return false;
  await Promise.all([
    protocol.send('Network.clearBrowserCookies'),
    protocol.send('Page.resetNavigationHistory'),
    protocol.send('Runtime.evaluate', {expression: 'name = ""'}),
    ...[...origins].map(origin =>
      protocol.send('Storage.clearDataForOrigin', {origin, storageTypes}),
    ),
  ]);
  const cookies = request.storageState?.cookies ?? [];
  if (cookies.length > 0) await context.addCookies(cookies);
  return true;
}

/** Ends once the page can add nothing more to the cookies, the storage or the history. */
async function leave(page: Page, protocol: CDPSession, signal: AbortSignal): Promise<void> {
  // What a script stores on `pagehide` travels apart from the navigation, and may come after it.
  await protocol.send('Emulation.setScriptExecutionDisabled', {value: true});
  // `goto` may change the process, and would leave the page to unload with its scripts on again.
  await Promise.all([
    page.waitForURL(blank, {waitUntil: 'commit'}),
    protocol.send('Runtime.evaluate', {expression: `location.replace('${blank}')`}),
  ]);
  // The renderer reports a commit before the browser has put it in the history.
  for (;;) {
    const history = await protocol.send('Page.getNavigationHistory').catch(() => undefined);
    if (history?.entries[history.currentIndex]?.url === blank) break;
    await sleep(1, signal);
  }
  await protocol.send('Emulation.setScriptExecutionDisabled', {value: false});
}
