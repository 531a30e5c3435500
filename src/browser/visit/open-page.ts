import type {BrowserId, LoadState} from '../../model/job/fields.js';
import {causeOf, decideRetry, type RetryCause, retrying} from '../../system/retry.js';
import {locateBrowser} from '../locate.js';
import {type Browsing, visitRulesOf} from '../session/browsing.js';
import {Session, type SessionRequest} from '../session/session.js';
import {VisitFault} from './arrival.js';
import {deservesSecondTry} from './real-page/find-problem.js';
import {type RedirectFilter, withRedirectFilter} from './redirect-filter.js';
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
  redirectFilter?: RedirectFilter | undefined;
  /** Whether a page whose own files or data failed is opened once more. */
  mindsFailedLoads?: boolean | undefined;
  /** Runs before the visit; what it returns runs after the page has settled, before any scrolling. */
  around?: ((session: Session) => Promise<(() => Promise<void>) | undefined>) | undefined;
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

/** Opens a URL in a new session, with retries. If every browser fails, the first one's error stands. */
export function openPage(browsing: Browsing, request: OpenRequest): Promise<OpenPage> {
  const others = browserOrder.filter(id => request.mayChangeBrowser && id !== request.browserID);
  let firstError: unknown;
  return retrying<OpenPage>(async attempt => {
    const other = others[attempt - 2];
    try {
      if (!other) return await openInOneBrowser(browsing, request);
      if (await locateBrowser(other, undefined, browsing.settings))
        return await openInOneBrowser(browsing, {...request, browserID: other, retries: 1});
    } catch (error) {
      browsing.signal.throwIfAborted();
      firstError ??= error;
    }
    const cause = visitCauseOf(firstError, browsing, request);
    const maxAttempts = 1 + others.length;
    const retry = decideRetry({level: 'other-browser', cause, attempt, maxAttempts});
    return retry ?? Promise.reject(firstError);
  });
}

function openInOneBrowser(browsing: Browsing, request: OpenRequest): Promise<OpenPage> {
  const maxAttempts = request.retries === undefined ? undefined : request.retries + 1;
  let {waitUntil} = visitRulesOf(browsing);
  return retrying<OpenPage>(async attempt => {
    try {
      const opened = await openOnce(browsing, request, waitUntil);
      const reload =
        request.mindsFailedLoads && decideRetry({level: 'reload', cause: 'failed-load', attempt});
      if (!reload || !(await deservesSecondTry(opened.session.tab))) return opened;
      await opened.session.close();
      return reload;
    } catch (error) {
      browsing.signal.throwIfAborted();
      const cause = visitCauseOf(error, browsing, request);
      const retryAfterMs = error instanceof VisitFault ? error.retryAfterMs : undefined;
      const retry = decideRetry({level: 'visit', cause, attempt, maxAttempts, retryAfterMs});
      if (!retry) throw error;
      waitUntil &&= retry.isLast ? 'domcontentloaded' : looser[waitUntil];
      return retry;
    }
  }, request.signal ?? browsing.signal);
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
    const arrival = await withRedirectFilter(session.tab, request, () =>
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

function visitCauseOf(error: unknown, browsing: Browsing, request: OpenRequest): RetryCause {
  if (!(error instanceof VisitFault)) return causeOf(error);
  const {reason, retryAfterMs} = error;
  if (retryAfterMs !== undefined && request.yieldsWhenBusy) return 'busy';
  if (/^(notHtml|barredRedirect)$/.test(reason)) return 'permanent';
  if (/^status4(?!08|29)/.test(reason) && visitRulesOf(browsing).failFast4xx) return 'permanent';
  return /^(status403|captchaBarrier)$/.test(reason) ? 'blocked' : 'visit';
}
