import {VisitFault} from '../browser/visit/arrival.js';
import type {Arrival} from '../browser/visit/visit.js';
import {Fault, isFault} from '../model/errors.js';
import type {Job} from '../model/job/job.js';
import {isLogOut} from '../model/log-out.js';
import type {Link as PageLink} from '../model/page/link.js';
import type {TargetWatcher} from '../run/context.js';
import {cleanUrl, isSameSite, pageKey, staysOnSite} from './plan/address.js';
import type {Link, Outcome, Visit} from './plan/visit.js';

/** Ends a page's run before any engine has spent time on it. */
export class Diversion extends Error {
  readonly outcome: Outcome;

  constructor(outcome: Outcome) {
    super(outcome.kind);
    this.outcome = outcome;
  }
}

/** 401, 403 and 5xx are not among them: a page may well be there, and it went untested. */
const deadStatus = /^status(204|205|4(?!01|03|07|08|29)\d\d)$/;
const deadEnd = /ERR_(TOO_MANY_REDIRECTS|FILE_NOT_FOUND|INVALID_REDIRECT|UNSAFE_REDIRECT)/;

/** Judges a page as it arrives, and keeps its links. */
export class PageWatcher implements TargetWatcher {
  /** What the visit comes to, if the run is let go on. */
  outcome: Outcome;
  readonly wantsLinks: boolean;
  readonly #job: Job;
  readonly #visit: Visit;
  readonly #onBusy: (fault: VisitFault, pauseMs: number) => void;
  #isAtLoginForm = false;

  constructor(job: Job, visit: Visit, onBusy: (fault: VisitFault, pauseMs: number) => void) {
    this.wantsLinks = Boolean(job.crawl);
    this.#job = job;
    this.#visit = visit;
    this.#onBusy = onBusy;
    this.outcome = {kind: 'reported', url: visit.url, links: []};
  }

  onArrival({url, contentType, loginDoubt}: Arrival): void {
    if (loginDoubt && (this.#visit.named || staysOnSite(this.#visit, url))) {
      // Acts that type may be about to log in, and the run itself will tell.
      if (!this.#job.acts.some(act => act.type === 'text')) throw new Fault('visit', loginDoubt);
      this.#isAtLoginForm = true;
      return;
    }
    this.#checkPlace(url);
    if (!/html/.test(contentType)) throw new Diversion({kind: 'not-html'});
  }

  onRead({url, links}: {url: string; links: PageLink[]}): void {
    if (this.#isAtLoginForm) return;
    // A script may have moved the page since it arrived.
    this.#checkPlace(url);
    this.outcome = {kind: 'reported', url, links: linksToOffer(url, links)};
  }

  onUnreached(error: unknown): void {
    if (error instanceof Diversion) throw error;
    const {named} = this.#visit;
    if (!named && isFault(error, 'refused'))
      throw new Diversion({kind: 'dead-link', cause: error.message});
    if (!(error instanceof VisitFault)) return;
    const {reason, message, url, retryAfterMs} = error;
    if (reason === 'notHtml') throw new Diversion({kind: 'not-html'});
    if (!named && url && !staysOnSite(this.#visit, url))
      throw new Diversion({kind: 'moved', to: url});
    if (!named && (deadStatus.test(reason) || deadEnd.test(message))) {
      throw new Diversion({kind: 'dead-link', cause: message});
    }
    if (retryAfterMs !== undefined) this.#onBusy(error, retryAfterMs);
  }

  #checkPlace(url: string): void {
    const visit = this.#visit;
    const hasMoved = !visit.followsRedirect && pageKey(url) !== pageKey(visit.url);
    if (hasMoved || !staysOnSite(visit, url)) throw new Diversion({kind: 'moved', to: url});
  }
}

function linksToOffer(pageUrl: string, links: PageLink[]): Link[] {
  const offered = new Map<string, Link>();
  for (const {href, text} of links) {
    const url = cleanUrl(href);
    if (!url || !isSameSite(url, pageUrl)) continue;
    if (isLogOut(url, text)) offered.set(url, {url, logsOut: true});
    else if (!offered.has(url)) offered.set(url, {url});
  }
  return [...offered.values()];
}
