import {textOf} from '../../../dom/elements.page.js';
import {memoize} from '../../../dom/memoize.page.js';
import {unique} from '../../../model/collections.js';
import {collapseWhitespace} from '../../../model/text.js';
import {DocumentCache} from '../../document-cache.page.js';

const fetchMs = 5000;
const furniture =
  'nav, header, aside, footer, [role=navigation], [role=banner], [role=complementary], [role=contentinfo]';
const inline =
  'a, abbr, b, cite, code, em, font, i, kbd, mark, q, small, span, strong, sub, sup, time, u';
const headings = 'h1, h2, h3, h4, h5, h6, [role=heading]';

/** Other pages of the origin, those of its navigation first. */
export function linkedPages(): string[] {
  const links = new DocumentCache()
    .selectDeep('a[href]:not([download])')
    .filter(link => link instanceof HTMLAnchorElement)
    // An address with a query may be an action, and one with another extension is no page.
    .filter(
      ({origin, pathname, search}) =>
        origin === location.origin &&
        pathname !== location.pathname &&
        search === '' &&
        /^[^.]*$|\.([sx]?html?|php|aspx?|jsp)$/i.test(pathname.replace(/.*\//, '')),
    );
  const ordered = [...links.filter(link => link.closest(furniture)), ...links];
  return unique(ordered.map(({origin, pathname}) => origin + pathname));
}

/** The marks of all that a page holds, as it is served. A redirect might lead to an action. */
export async function marksOfPage(url: string): Promise<string[] | undefined> {
  try {
    const response = await fetch(url, {redirect: 'error', signal: AbortSignal.timeout(fetchMs)});
    if (!response.ok || !response.headers.get('content-type')?.includes('html')) return undefined;
    const {body} = new DOMParser().parseFromString(await response.text(), 'text/html');
    const walker = document.createTreeWalker(body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    const marksOf = markFinder();
    const marks = new Set<string>();
    while (walker.nextNode()) {
      if (isContent(walker.currentNode))
        for (const mark of marksOf(walker.currentNode)) marks.add(mark);
    }
    return [...marks];
  } catch {
    return undefined;
  }
}

/** Whether content is in a part that sites put on every page. */
export function isInFurniture(node: Element | Text): boolean {
  return Boolean(node.parentElement?.closest(furniture));
}

export function isContent(node: Node): boolean {
  if (node instanceof Text)
    return /\S/.test(node.data) && !node.parentElement?.matches('script, style, noscript');
  return (
    node instanceof Element &&
    node.matches('img:not([alt=""]), input:not([type=hidden]), select, textarea, video, iframe')
  );
}

/** Gives a function for the marks by which content is known on another page: any one of them will do. */
export function markFinder(): (node: Node) => string[] {
  const lineIn = memoize(lineOf);
  return node => {
    const element = node instanceof Element ? node : node.parentElement;
    if (!element) return [];
    const part = element.closest(furniture);
    if (!part && element.closest('main, [role=main], form')) return [];
    // A page's heading is often the text of the links to it.
    const kind = element.closest(headings) ? 'heading' : 'text';
    const block = element.closest(`:not(${inline})`) ?? element;
    const link = element.closest('a');
    return [
      node === element
        ? `${element.tagName} ${element.getAttribute('alt') ?? element.getAttribute('name')}`
        : `${kind} ${lineIn(block)}`,
      ...(link && node !== element ? [`${kind} link ${textOf(link)}`] : []),
      ...(part?.id ? [`${part.tagName}#${part.id}`] : []),
    ];
  };
}

/** A block's text, without that of the blocks in it. */
function lineOf(block: Element): string {
  const own = [...block.childNodes].filter(
    child => child instanceof Text || (child instanceof Element && child.matches(inline)),
  );
  return collapseWhitespace(own.map(({textContent}) => textContent).join(''));
}
