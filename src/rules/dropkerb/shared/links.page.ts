import {nearest} from '../../../dom/flat-tree.page.js';
import {nameOf} from '../../../dom/names.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import {isKindOf} from '../../../model/aria.js';
import {groupBy} from '../../../model/collections.js';
import type {DocumentCache} from '../../document-cache.page.js';
import {standingOn, type WordList} from './english.page.js';

/** Names that fit any link, or any file. "Go" and "Details" are also the names of things. */
const vagueNames: WordList = {
  certain:
    /^(((click|tap|go) )?here|this link|((read|learn|see|view|show|find out) )?more( (info|information|details))?|read on|continue reading)$/,
  suspect: /^(click|go|link|details|download|this( \p{L}+)?|html|pdf|epub|plain text)$/u,
};

export const itemAround = nearest(
  element => roleOf(element) === 'listitem' || isKindOf(roleOf(element), 'cell'),
);

function namedLinks(page: DocumentCache): Element[] {
  return page
    .selectAll('a, area, [role]')
    .filter(element => isKindOf(roleOf(element), 'link') && isIncluded(element) && nameOf(element));
}

export const linksOf = (page: DocumentCache): Element[] => page.recall(namedLinks, page);

/** How sure it is that a link's name, by itself, says nothing of where it leads. */
export function vaguenessOf(link: Element): keyof WordList | undefined {
  const words = nameOf(link)
    .toLowerCase()
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');
  const standing = standingOn(vagueNames, words, link);
  // In a manual, `more` is a command.
  const isCode = standing && (link.closest('code') ?? link.querySelector('code'));
  return isCode ? undefined : standing;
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
