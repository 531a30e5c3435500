import {isKindOf} from '../../../dom/aria.page.js';
import {nearest, styleOf} from '../../../dom/flat-tree.page.js';
import {nameOf} from '../../../dom/names.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import {groupBy} from '../../../model/collections.js';
import type {DocumentCache} from '../../document-cache.page.js';

/** English names that fit any link at all. */
const emptyPhrase =
  /^(((click|tap|go) )?here|click|go|(this )?link|this|((read|learn|see|view|show|find out) )?more( (info|information|details))?|details|read on|continue reading)$/;

export const blockAround = nearest(element => !/^(inline|contents)/.test(styleOf(element).display));
export const itemAround = nearest(
  element => roleOf(element) === 'listitem' || isKindOf(roleOf(element), 'cell'),
);
const languageAround = nearest(element => element.hasAttribute('lang'));

function namedLinks(page: DocumentCache): Element[] {
  return page
    .selectAll('a, area, [role]')
    .filter(element => isKindOf(roleOf(element), 'link') && isIncluded(element) && nameOf(element));
}

export const linksOf = (page: DocumentCache): Element[] => page.recall(namedLinks, page);

export function saysNothing(link: Element): boolean {
  const isEnglish = /^(en\b|$)/i.test(languageAround(link)?.getAttribute('lang') ?? '');
  return (
    isEnglish &&
    emptyPhrase.test(
      nameOf(link)
        .toLowerCase()
        .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ''),
    )
  );
}

/** Unknown for a link that a script follows. */
function targetOf(element: Element): unknown {
  const address = element.getAttribute(element.matches('iframe') ? 'src' : 'href');
  return (
    element.getAttribute('srcdoc') ??
    (address && URL.parse(address, document.baseURI)?.href) ??
    element
  );
}

/** The first of each set of elements that have one name and may lead to different things. */
export function namesakesAmong(elements: Element[]): Element[] {
  return [...groupBy(elements, element => nameOf(element).toLowerCase()).values()]
    .filter(set => new Set(set.map(targetOf)).size > 1)
    .map(([first]) => first);
}
