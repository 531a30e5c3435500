// What a page, and the requests that it made, show of the visitor's login.
import type {BrowserContext, Response} from 'playwright';
import type {Tab} from '../../browser/session/session.js';
import type {Login} from '../../model/job/access.js';
import {isId} from '../../model/links/url-parts.js';
import {shortHash} from '../../system/names.js';
import {domainOf} from '../../system/network/domains.js';

/** A menu may hide `verify` from everyone, and an application may hide it from strangers. */
export const visibilities = ['absent', 'hidden', 'visible'] as const;

/** The endpoints of the site's data that a page asked for, by their latest answer. */
export interface EndpointStatuses {
  served: string[];
  /** With a status that asks for a login. */
  refused: string[];
  /** With 403, which some sites send for a lost login and others for a lack of rights. */
  forbidden: string[];
}

export interface LoginEvidence extends EndpointStatuses {
  url: string;
  verify: (typeof visibilities)[number];
  /** It was refused or redirected, or asks for a password. */
  isTurnedAway: boolean;
  /** A digest of what it shows. */
  content: string;
  /** The job's acts led to it, so asking for its URL again might repeat one. */
  followsActs?: boolean | undefined;
}

const noAnswers: EndpointStatuses = {served: [], refused: [], forbidden: []};
/** Laravel and IIS have statuses of their own for a session that has expired. */
const loggedOutStatuses = [401, 419, 440];

/** For a page that did not open. */
export function noEvidence(url: string, isTurnedAway: boolean): LoginEvidence {
  return {url, verify: 'absent', isTurnedAway, content: '', ...noAnswers};
}

export async function readEvidence(
  tab: Tab,
  {verify}: Login,
  askedFor: string,
  answers = noAnswers,
): Promise<LoginEvidence> {
  const [all, visible] = await tab.call('verify', page =>
    Promise.all([
      page.locator(verify).count(),
      page.locator(verify).filter({visible: true}).count(),
    ]),
  );
  const {passwordForm, outline} = await tab.document.core().facts();
  const {title, headings, lines, weight, media, fields, links} = outline;
  const place = (url: string): string => url.replace(/\/*([?#].*)?$/, '');
  return {
    url: tab.url,
    verify: visible > 0 ? 'visible' : all > 0 ? 'hidden' : 'absent',
    isTurnedAway: passwordForm !== null || place(tab.url) !== place(askedFor),
    content: shortHash(JSON.stringify([title, headings, lines, weight, media, fields, links])),
    ...answers,
  };
}

/** Whether a page shows a login, where a visitor without one gets `stranger`. */
export function showsLogin(evidence: LoginEvidence, stranger: LoginEvidence): boolean {
  if (evidence.verify === 'absent') return false;
  return (
    visibilities.indexOf(evidence.verify) > visibilities.indexOf(stranger.verify) ||
    (stranger.isTurnedAway && !evidence.isTurnedAway) ||
    stranger.refused.some(endpoint => !evidence.refused.includes(endpoint))
  );
}

/** Starts to note how the site answers the scripts of a context's pages. */
export function watchEndpoints(context: BrowserContext, siteUrl: string): () => EndpointStatuses {
  const statuses = new Map<string, number>();
  const note = (response: Response): void => {
    const request = response.request();
    if (!['fetch', 'xhr'].includes(request.resourceType()) || !request.url().startsWith('http'))
      return;
    // Another site's widget has a login of its own.
    if (domainOf(request.url()) !== domainOf(siteUrl) && !request.headers().authorization) return;
    const {origin, pathname} = new URL(request.url());
    const steps = pathname.split('/').map(step => (isId(step) ? '*' : step));
    statuses.set(origin + steps.join('/'), response.status());
  };
  context.on('response', note);
  const having = (test: (status: number) => boolean): string[] =>
    [...statuses].filter(([, status]) => test(status)).map(([endpoint]) => endpoint);
  return () => ({
    served: having(status => status < 300),
    refused: having(status => loggedOutStatuses.includes(status)),
    forbidden: having(status => status === 403),
  });
}
