import {headings, referencesOf, textOf} from '../../../dom/elements.page.js';
import {flatChildrenOf, flatParentOf} from '../../../dom/flat-tree.page.js';
import {memoizeBriefly} from '../../../dom/memoize.page.js';
import {nameOf} from '../../../dom/names.page.js';
import {elementCheck} from '../../checks.page.js';
import {blockAround, itemAround, linksOf, saysNothing} from '../shared/links.page.js';

const firstHeadingIn = memoizeBriefly((root: Document) =>
  root.querySelector(`${headings}, [role=heading]`),
);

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

export default elementCheck({
  candidates: linksOf,
  judge: link => saysNothing(link) && !hasContext(link),
});
