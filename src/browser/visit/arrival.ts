import type {Response} from 'playwright';
import {Fault} from '../../model/errors.js';
import {lengthened, withDeadline} from '../../system/deadline.js';
import type {PageFacts} from '../core/facts.page.js';
import type {Tab} from '../session/session.js';
import {redirectedFrom} from './login-form.js';
import {isBotWall} from './real-page/bot-wall.js';

/** A visit that failed. `reason` is `status404`, `badRedirection`, `captchaBarrier` and the like. */
export class VisitFault extends Fault {
  /** Where the visit's redirects had led, if it got any answer. */
  url: string | undefined;

  constructor(
    readonly reason: string,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super('visit', `${message} (${reason})`);
  }
}

const testableTypes =
  /^(text\/html|application\/xhtml\+xml|image\/svg\+xml|(text|application)\/xml)$/;
const answerMs = 5000;

export function assertGoodStatus(response: Response | null | undefined): void {
  const status = response?.status();
  if (!response || status === 200 || status === 304 || response.url().startsWith('file:')) return;
  const retryAfterMs = retryAfterOf(response.status(), response.headers()['retry-after']);
  const message = `${response.url()} answered with status ${status}`;
  throw new VisitFault(`status${status}`, message, retryAfterMs);
}

/** The pause that a busy server asks for, in seconds or as a date. */
export function retryAfterOf(status: number, header = ''): number | undefined {
  if (status !== 429 && status !== 503) return undefined;
  const ms = /^\s*[\d.]+\s*$/.test(header)
    ? Number(header) * 1000
    : Date.parse(header) - Date.now();
  if (!Number.isNaN(ms)) return Math.max(ms, 0);
  return status === 429 ? 5000 : undefined;
}

/** Reads what the tab shows, and rejects if that is not a web page that may and can be tested. */
export async function inspectArrival(tab: Tab): Promise<PageFacts> {
  const {job, signal, settings} = tab.session.browsing;
  const response = tab.session.documentResponse(tab.page);
  if (/^(chrome-error|about):/.test(tab.url)) {
    throw new VisitFault('networkError', 'The browser shows no page, or its own error page');
  }
  if (!job.anyPage) assertGoodStatus(response);

  const ms = lengthened(answerMs, settings);
  const message = `${tab.url} does not respond; one of its scripts may never end.`;
  const facts = await withDeadline({ms, message, signal}, limit =>
    tab.document.core(limit).facts(),
  );
  if (!testableTypes.test(facts.contentType)) {
    throw new VisitFault('notHtml', `${tab.url} is ${facts.contentType}, not a web page`);
  }
  if (!facts.parsed) throw new VisitFault('timeout', `${tab.url} did not finish loading`);
  if (facts.malformed)
    throw new VisitFault('notHtml', `${tab.url} is not well-formed XML, so only part of it shows`);
  const redirected = redirectedFrom(response);
  const headers = response?.headers() ?? {};
  if (!job.anyPage && isBotWall(facts.outline, {url: tab.url, redirected, headers})) {
    const advice = 'Have the site let the scanner in, by its address or its "scannerId"';
    throw new VisitFault('captchaBarrier', `${tab.url} is a check for robots. ${advice}`);
  }
  return facts;
}

export function isSameUrl(one: string, other: string): boolean {
  const normal = (url: string): string =>
    (URL.parse(url)?.href ?? url).replace(/\/+(?=$|[?#])/, '');
  return normal(one) === normal(other);
}
