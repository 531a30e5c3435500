import {childrenOf, hasText, parentElementOf, textOf} from '../../../dom/elements.page.js';
import {comparable} from '../../../model/text.js';
import {documentCheck} from '../../checks.page.js';
import type {DocumentCache} from '../../document-cache.page.js';
import {labelTextsOf, tagOf} from '../shared/description.page.js';

export default documentCheck<[detailLevel?: number | null, text?: string | null]>(
  (page, [detailLevel, text]) => {
    const wanted = comparable(text ?? '');
    const found = textNodesIn(page.body).filter(
      node => hasText(node) && comparable(node.data).includes(wanted),
    );
    const items = detailLevel ? found.map(node => describe(node, detailLevel, page)) : undefined;
    return {violations: [], data: {nodeCount: found.length, items}};
  },
);

function textNodesIn(body: Element): Text[] {
  const walker = document.createTreeWalker(
    body,
    NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT,
    node => {
      if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
      return node.matches('style, script, svg') ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    },
  );
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

function describe(node: Text, detailLevel: number, page: DocumentCache): object {
  const text = textOf(node);
  if (detailLevel < 2) return {text};
  const parent = parentElementOf(node) as Element;
  const ancestors = [page.recall(describeAncestor, parent)];
  const grandparent = detailLevel > 2 && parentElementOf(parent);
  if (grandparent)
    ancestors.push({
      ...page.recall(describeAncestor, grandparent),
      text: page.recall(textOf, grandparent),
    });
  return {text, ancestors};
}

function describeAncestor(element: Element): object {
  const {labels, references} = labelTextsOf(element);
  const children = childrenOf(element).map(child => ({...tagOf(child), text: textOf(child)}));
  return {...tagOf(element), refLabels: references, labels, ...(children.length > 0 && {children})};
}
