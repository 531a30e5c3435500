import {isFault} from '../../model/errors.js';
import type {BrowserId, LoadState} from '../../model/job/fields.js';
import {sleep} from '../../system/deadline.js';
import {locateBrowser} from '../locate.js';
import {type Browsing, visitRulesOf} from '../session/browsing.js';
import {Session, type SessionRequest} from '../session/session.js';
import {VisitFault} from './arrival.js';
import {deservesSecondTry} from './realness/examine.js';
import {barringRedirects, type RedirectBar} from './redirect-bar.js';
import {settleAgain} from './settle.js';
import {type Arrival, visit} from './visit.js';

export interface OpenRequest extends SessionRequest {
  url: string;
  retries?: number | undefined;
  /** Ends the tries when nobody waits for the page any more. */
  signal?: AbortSignal | undefined;
  /** Whether a site that refuses this browser is tried in the others. */
  mayChangeBrowser?: boolean;
  /** Leaves a `Retry-After` to the caller, who has other pages of the host to hold back. */
  yieldsWhenBusy?: boolean | undefined;
  redirectBar?: RedirectBar | undefined;
  /** Whether a page whose own files or data failed is opened once more. */
  mindsFailedLoads?: boolean | undefined;
  /** Runs before the visit; what it returns runs after the page has settled, before any scrolling. */
  around?: ((session: Session) => Promise<() => Promise<void>>) | undefined;
}

export interface OpenPage {
  session: Session;
  arrival: Arrival;
}

const browserOrder: BrowserId[] = ['chromium', 'webkit', 'firefox'];
const looser: Record<LoadState, LoadState> = {
  networkidle: 'load',
  load: 'domcontentloaded',
  domcontentloaded: 'domcontentloaded',
};
const retryPauseMs = 1000;
const longestPauseMs = 10_000;

/** Opens a URL in a new session, with retries. */
export async function openPage(browsing: Browsing, request: OpenRequest): Promise<OpenPage> {
  try {
    return await openWithRetries(browsing, request);
  } catch (error) {
    const refused =
      error instanceof VisitFault && /^(status403|captchaBarrier)$/.test(error.reason);
    if (!refused || !request.mayChangeBrowser || failsFast(error, browsing)) throw error;
    for (const browserID of browserOrder.filter(id => id !== request.browserID)) {
      if (!(await locateBrowser(browserID, undefined, browsing.settings))) continue;
      const other = {...request, browserID, retries: 1};
      const opened = await openWithRetries(browsing, other).catch(() => undefined);
      if (opened) return opened;
      browsing.signal.throwIfAborted();
    }
    throw error;
  }
}

async function openWithRetries(browsing: Browsing, request: OpenRequest): Promise<OpenPage> {
  const {retries = 2} = request;
  let {waitUntil} = visitRulesOf(browsing);
  for (let attempt = 0; ; attempt++) {
    try {
      const opened = await openOnce(browsing, request, waitUntil);
      const {session} = opened;
      const isFirstTry = request.mindsFailedLoads && attempt === 0;
      if (!isFirstTry || !(await deservesSecondTry(session.tab))) return opened;
      await session.close();
      await sleep(retryPauseMs, request.signal ?? browsing.signal);
    } catch (error) {
      browsing.signal.throwIfAborted();
      const askedMs = error instanceof VisitFault ? error.retryAfterMs : undefined;
      if (askedMs !== undefined && request.yieldsWhenBusy) throw error;
      const pauseMs = askedMs ?? retryPauseMs;
      const mayPass = isFault(error, 'visit', 'timeout', 'page-lost', 'page-moved');
      if (attempt >= retries || !mayPass || failsFast(error, browsing)) throw error;
      if (!(pauseMs < longestPauseMs)) throw error;
      await sleep(pauseMs, request.signal ?? browsing.signal);
      waitUntil &&= attempt + 1 === retries ? 'domcontentloaded' : looser[waitUntil];
    }
  }
}

async function openOnce(
  browsing: Browsing,
  request: OpenRequest,
  waitUntil: LoadState | undefined,
): Promise<OpenPage> {
  const {timeoutMs, scroll} = visitRulesOf(browsing);
  const session = await Session.open(browsing, request);
  try {
    const afterwards = await request.around?.(session);
    const arrival = await barringRedirects(session.tab, request, () =>
      visit(session.tab, {url: request.url, waitUntil, timeoutMs}),
    );
    await afterwards?.();
    if (scroll) await scrollAndSettle(session);
    return {session, arrival};
  } catch (error) {
    await session.close();
    throw error;
  }
}

async function scrollAndSettle({tab}: Session): Promise<void> {
  await tab.document.core().scrollThrough();
  await settleAgain(tab);
}

function failsFast(error: unknown, browsing: Browsing): boolean {
  if (!(error instanceof VisitFault)) return false;
  const lasting4xx = /^status4(?!08|29)/.test(error.reason);
  return (
    /^(notHtml|barredRedirect)$/.test(error.reason) ||
    (lasting4xx && visitRulesOf(browsing).failFast4xx)
  );
}
