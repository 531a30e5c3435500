import {choosesContent, route} from '../../model/links/url-parts.js';
import {originOf} from '../../system/network/origins.js';
import type {Visit} from './visit.js';

/** A link as it is visited: without its fragment, session and tracking. Only for web and file URLs. */
export function cleanUrl(link: string): string | undefined {
  const url = URL.parse(link);
  if (!url || !/^(https?|file):$/.test(url.protocol)) return undefined;
  if (!route.test(url.hash)) url.hash = '';
  url.pathname = url.pathname.replace(/;jsessionid=[^/;]*/gi, '');
  // No server is there to answer for a folder.
  if (url.protocol === 'file:' && url.pathname.endsWith('/')) url.pathname += 'index.html';
  url.search = `?${parametersOf(url).filter(choosesContent).join('&')}`.replace(/^\?$/, '');
  return url.href;
}

/** The same for all the ways to write one page's URL. It is for comparing, never for visiting. */
export function pageKey(address: string): string {
  const url = URL.parse(cleanUrl(address) ?? '');
  if (!url) return address;
  const path = plainEscapes(url.pathname).replace(/\/index\.html?$/, '/');
  const query = new URLSearchParams(plainEscapes(url.search));
  query.sort();
  // Bytes that are not UTF-8 would all be read as one character.
  const search = `${query}`.includes('%EF%BF%BD') ? url.search : `?${query}`;
  return `${originOf(url.href)}${path}${search}${url.hash}`;
}

/** Whether two URLs' origins differ by no more than `www.` and the `s` of `https`. */
export function isSameSite(one: string, other: string): boolean {
  return siteOf(one) === siteOf(other);
}

/** Whether a visit that ended at `url` is still at home. Only a named page may move to a twin. */
export function staysOnSite(visit: Visit, url: string): boolean {
  return visit.named ? isSameSite(url, visit.url) : originOf(url) === originOf(visit.url);
}

export function siteOf(url: string): string {
  return originOf(url).replace(/^https?:\/\/(www\.)?/, '');
}

// Split by hand, since URLSearchParams would write the rest differently.
function parametersOf({search}: URL): string[] {
  return search.slice(1).split('&').filter(Boolean);
}

function plainEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, escaped => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
  });
}
