import {headings, referencesOf, textOf} from '../../../dom/elements.page.js';
import {flatChildrenOf, flatParentOf} from '../../../dom/flat-tree.page.js';
import {memoizeBriefly} from '../../../dom/memoize.page.js';
import {nameOf} from '../../../dom/names.page.js';
import {roleOf} from '../../../dom/roles.page.js';
import {doubt, elementCheck} from '../../checks.page.js';
import {blockAround} from '../shared/blocks.page.js';
import {itemAround, linksOf, vaguenessOf} from '../shared/links.page.js';

const firstHeadingIn = memoizeBriefly((root: Document) =>
  root.querySelector(`${headings}, [role=heading]`),
);

/** Whether a sentence, a heading or a description might explain the link. */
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
  return Boolean(hasSentence || flatParentOf(link) !== block || isUnderHeading || isDescribed);
}

/** An item of an outer list names what an inner one holds, and a site's menu needs no context. */
function isExplainedByPlace(link: Element, item: Element | null): boolean {
  const isNested = item && roleOf(item) === 'listitem' && itemAround(flatParentOf(item));
  return Boolean(isNested || (item && link.closest('nav, header, [role=navigation]')));
}

export default elementCheck({
  candidates: linksOf,
  judge(link) {
    const vagueness = vaguenessOf(link);
    if (!vagueness || hasContext(link)) return false;
    const item = itemAround(link);
    if (vagueness === 'certain' && !item) return true;
    return (
      !isExplainedByPlace(link, item) &&
      doubt(`Does anything that is read with "${nameOf(link)}" say where the link leads?`)
    );
  },
});
