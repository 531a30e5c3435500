import type {Response} from 'playwright';
import {Fault, isFault, messageOf} from '../../model/errors.js';
import type {LoadState} from '../../model/job/fields.js';
import {stopwatch, withDeadline} from '../../system/deadline.js';
import {egressProxyOf} from '../proxy/egress-proxy.js';
import {assertMayOpen, resolveUrl} from '../session/access.js';
import {visitRulesOf} from '../session/browsing.js';
import type {Tab} from '../session/session.js';
import {assertGoodStatus, inspectArrival, isSameUrl, VisitFault} from './arrival.js';
import {loginDoubtOf} from './login-form.js';
import {deservesSecondTry} from './real-page/find-problem.js';
import {duePlaceholderOf, isUnfinished} from './real-page/loading.js';
import {mindingRefresh} from './refresh.js';
import {settle, settleAgain, settleOrWarn} from './settle.js';

export interface VisitPlan {
  url: string;
  /** The load state that must be reached. Without one, the page settles as far as it will. */
  waitUntil: LoadState | undefined;
  timeoutMs: number;
}

export interface Arrival {
  requestedUrl: string;
  url: string;
  /** Other than 200 and 304 only in a job with `anyPage`. */
  status: number | undefined;
  contentType: string;
  /** Says so if the visit was redirected to a login form. */
  loginDoubt: string | undefined;
}

const urlActMs = 15_000;
/** Statuses that Testaro's `visitRejectionCount` leaves out. */
const uncounted = /^status(202|403|429)$/;

/** Visits a URL once. Rejects with a fault that names the cause. */
export async function visit(tab: Tab, plan: VisitPlan): Promise<Arrival> {
  const {counters, settings, job} = tab.session.browsing;
  const url = resolveUrl(plan.url, settings);
  const elapsed = stopwatch();
  try {
    const arrival = await mindingRefresh(tab, async afterCommit => {
      const spent = stopwatch();
      const response = await navigate(tab, url, plan.timeoutMs);
      if (!job.anyPage) assertGoodStatus(response);
      afterCommit();
      return arrive(tab, url, {...plan, timeoutMs: plan.timeoutMs - spent()});
    });
    if (job.strict && !isSameUrl(url, arrival.url)) {
      throw new VisitFault('badRedirection', `${url} led to ${arrival.url}, and the job is strict`);
    }
    return arrival;
  } catch (error) {
    const reason = error instanceof VisitFault ? error.reason : '';
    if (reason.startsWith('status') && !uncounted.test(reason)) counters.visitRejectionCount++;
    if (error instanceof VisitFault) error.url = lastAsked(tab);
    throw error;
  } finally {
    counters.visitLatency += Math.round(elapsed() / 1000);
  }
}

function lastAsked({session, page}: Tab): string | undefined {
  const request = session.documentResponse(page)?.request();
  return (request?.redirectedTo() ?? request)?.url();
}

/**
 * The visit of a `url` act. A load state that the job names is waited for, but not insisted on.
 * `mayRepeat` allows a second try if the page's own files or data fail.
 */
export async function visitFromFlow(tab: Tab, url: string, mayRepeat = false): Promise<Arrival> {
  const {waitUntil, timeoutMs} = visitRulesOf(tab.session.browsing);
  const plan: VisitPlan = {
    url,
    waitUntil: waitUntil && 'domcontentloaded',
    timeoutMs: Math.max(timeoutMs, urlActMs),
  };
  const arrival = await visit(tab, plan);
  if (waitUntil) await settleAgain(tab);
  // An address with a fragment would not be loaded anew.
  const repeats = mayRepeat && !url.includes('#') && (await deservesSecondTry(tab));
  if (!repeats) return arrival;
  // Sealed replays must not be given the failed answers.
  tab.session.record.phase++;
  return visitFromFlow(tab, url);
}

async function arrive(tab: Tab, requestedUrl: string, plan: VisitPlan): Promise<Arrival> {
  const {waitUntil, timeoutMs} = plan;
  for (let moves = 0; ; moves++) {
    if (!waitUntil) await settleOrWarn(tab, 'networkidle', timeoutMs);
    else if (!(await settle(tab, waitUntil, timeoutMs)) && !(await awaitsOnlyContent(tab))) {
      throw new VisitFault(
        'timeout',
        `${requestedUrl} did not reach the state ${waitUntil} in time`,
      );
    }
    try {
      const facts = await inspectArrival(tab);
      const {url, session, page} = tab;
      const {anyPage} = session.browsing.job;
      const loginDoubt = anyPage ? undefined : loginDoubtOf(requestedUrl, url, facts);
      const status = session.documentResponse(page)?.status();
      return {requestedUrl, url, status, contentType: facts.contentType, loginDoubt};
    } catch (error) {
      if (!isFault(error, 'page-moved') || moves > 0) throw error;
    }
  }
}

/** Whether a page has loaded but for its content. It is then judged, and not visited again. */
async function awaitsOnlyContent(tab: Tab): Promise<boolean> {
  const facts = await inspectArrival(tab).catch(() => undefined);
  if (!facts || !isUnfinished(facts.outline)) return false;
  return tab.session.browsing.job.anyPage || duePlaceholderOf(facts.outline) !== undefined;
}

async function navigate(tab: Tab, url: string, ms: number): Promise<Response | null> {
  const {signal, settings} = tab.session.browsing;
  const message = `${url} did not answer within ${ms / 1000} seconds (timeout)`;
  try {
    return await withDeadline({ms, message, signal}, async limit => {
      await assertMayOpen(url, settings);
      return tab.call('goto', page => page.goto(url, {waitUntil: 'commit', timeout: 0}), limit);
    });
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Fault) throw error;
    const cause = messageOf(error).replace(/^page\.goto: | at \S+$/g, '');
    if (/Download is starting/.test(cause)) {
      throw new VisitFault('notHtml', `${url} is a download, such as a PDF, not a web page`);
    }
    // Chromium reports an error status with an empty body as a network error.
    if (/RESPONSE_CODE_FAILURE/.test(cause))
      assertGoodStatus(tab.session.documentResponse(tab.page));
    const proxy = egressProxyOf(settings);
    const failure = proxy.failureOf(url) ?? proxy.failureOf(lastAsked(tab) ?? url);
    if (isFault(failure, 'refused')) throw failure;
    throw new VisitFault(
      'networkError',
      `${url} could not be reached: ${failure?.message ?? cause}`,
    );
  }
}
