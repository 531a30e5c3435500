import {getDomain} from 'tldts';

/** The registrable domain, so that `api.example.org` belongs to `www.example.org`. */
export function domainOf(url: string): string {
  return getDomain(url, {allowPrivateDomains: true}) ?? URL.parse(url)?.hostname ?? '';
}
