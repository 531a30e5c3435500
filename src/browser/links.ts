import {hasSession} from '../model/job/pages.js';
import type {Link} from '../model/links/link.js';
import {PageTokens} from '../model/links/tokens.js';
import {decoded, type Parameter, partsOf} from '../model/links/url-parts.js';
import {confirmingLinks} from './confirming-links.js';
import type {IndexedPage} from './indexed-page.js';

/** The links of a page and of its same-origin frames, with the tokens that they carry. */
export async function readLinks({tab, documents}: IndexedPage): Promise<Link[]> {
  const own = documents.filter(({frame, shown}) => shown && (!frame || frame.sameOrigin));
  const readings = await Promise.all(
    own.map(({document, frame}) => {
      const reading = document.core().links();
      // A frame may go at any time, but a page with no links read would end a crawl unnoticed.
      return frame ? reading.catch(() => ({links: [], fields: []})) : reading;
    }),
  );
  const cookies = await tab.call('cookies', () => tab.session.context.cookies());
  const isKnown = cookies.length > 0 || hasSession(tab.session.browsing.job);
  const confirming = isKnown ? await confirmingLinks(tab) : undefined;
  const fields = [
    ...readings.flatMap(({fields}) => fields),
    ...cookies.map(({name, value}): Parameter => [name, decoded(value)]),
  ];
  const links = readings
    .flatMap(({links}) => links)
    .map(link => ({link, parts: partsOf(link.href)}));
  const tokens = new PageTokens(
    fields,
    partsOf(tab.url),
    links.map(({parts}) => parts),
  );
  return links.map(({link, parts}) => ({
    ...link,
    ...(link.sign !== 'method' && confirming?.has(link.href) && {sign: 'confirmation' as const}),
    echoes: tokens.echoedIn(parts),
    suspects: tokens.suspectedIn(parts),
  }));
}
