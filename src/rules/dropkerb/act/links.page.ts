// Whether links and frames can be told apart by their names.

import {isKindOf} from '../../../dom/aria.page.js';
import {headings, referencesOf, textOf} from '../../../dom/elements.page.js';
import {flatChildrenOf, flatParentOf, nearest, styleOf} from '../../../dom/flat-tree.page.js';
import {memo} from '../../../dom/memo.page.js';
import {nameOf} from '../../../dom/names.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import {groupBy} from '../../../model/collections.js';
import type {Reading} from '../../reading.page.js';
import {actRule, doubt, everywhere} from './act-rule.page.js';

/** English names that fit any link at all. */
const emptyPhrase =
  /^(((click|tap|go) )?here|click|go|(this )?link|this|((read|learn|see|view|show|find out) )?more( (info|information|details))?|details|read on|continue reading)$/;

const blockAround = nearest(element => !/^(inline|contents)/.test(styleOf(element).display));
const itemAround = nearest(
  element => roleOf(element) === 'listitem' || isKindOf(roleOf(element), 'cell'),
);
const languageAround = nearest(element => element.hasAttribute('lang'));
const firstHeadingIn = memo((root: Document) => root.querySelector(`${headings}, [role=heading]`));

function namedLinks(page: Reading): Element[] {
  return everywhere(page, 'a, area, [role]').filter(
    element => isKindOf(roleOf(element), 'link') && isIncluded(element) && nameOf(element),
  );
}

export const linksOf = (page: Reading): Element[] => page.recall(namedLinks, page);

function saysNothing(link: Element): boolean {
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

/** Whether anything that a screen reader can relate to the link might explain it. */
function hasContext(link: Element): boolean {
  const block = blockAround(flatParentOf(link));
  // The other blocks of a whole page are not the link's sentence or paragraph.
  const hasSentence = (block ? flatChildrenOf(block) : []).some(
    node =>
      !node.contains(link) &&
      (node instanceof Text || block !== document.body || blockAround(node) === block) &&
      (textOf(node) || (node instanceof Element && nameOf(node))),
  );
  const heading = firstHeadingIn(document);
  const isUnderHeading =
    heading && heading.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_FOLLOWING;
  const isDescribed =
    referencesOf(link, 'aria-describedby').length > 0 || link.hasAttribute('title');
  return Boolean(
    hasSentence ||
      flatParentOf(link) !== block ||
      isUnderHeading ||
      isDescribed ||
      itemAround(link),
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
function namesakesAmong(elements: Element[]): Element[] {
  return [...groupBy(elements, element => nameOf(element).toLowerCase()).values()]
    .filter(set => new Set(set.map(targetOf)).size > 1)
    .map(([first]) => first);
}

export const linkRules = [
  actRule({
    id: 'link-vague',
    summary: "The link's name, by itself, says nothing of where it leads.",
    wcag: ['2.4.9'],
    slow: true,
    candidates: linksOf,
    judge: saysNothing,
  }),
  actRule({
    id: 'link-unexplained',
    summary: "Neither the link's name nor any context says where it leads.",
    wcag: ['2.4.4'],
    slow: true,
    candidates: linksOf,
    judge: link => saysNothing(link) && !hasContext(link),
  }),
  actRule({
    id: 'link-namesakes',
    summary: 'Links with one name lead to different addresses.',
    wcag: ['2.4.9'],
    slow: true,
    candidates: page => namesakesAmong(linksOf(page)),
    judge: () => doubt('Another link with this name leads elsewhere. Do they serve one purpose?'),
  }),
  actRule({
    id: 'link-namesakes-together',
    summary: 'Links with one name and one context lead to different addresses.',
    wcag: ['2.4.4'],
    slow: true,
    candidates: page =>
      [
        ...groupBy(
          linksOf(page),
          link => itemAround(link) ?? blockAround(flatParentOf(link)),
        ).values(),
      ].flatMap(namesakesAmong),
    judge: () =>
      doubt('A link beside it with this name leads elsewhere. Do they serve one purpose?'),
  }),
  actRule({
    id: 'frame-namesakes',
    summary: 'Frames with one name show different addresses.',
    wcag: ['4.1.2'],
    slow: true,
    candidates: page =>
      namesakesAmong(
        everywhere(page, 'iframe').filter(frame => isIncluded(frame) && nameOf(frame)),
      ),
    judge: () =>
      doubt('Another frame with this name shows another address. Do they serve one purpose?'),
  }),
];
