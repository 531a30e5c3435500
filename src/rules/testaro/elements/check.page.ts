import {parentElementOf, textOf} from '../../../dom/elements.page.js';
import {isShown} from '../../../dom/visibility.page.js';
import {documentCheck} from '../../checks.page.js';
import type {DocumentCache} from '../../document-cache.page.js';
import {labelTextsOf, tagOf} from '../shared/description.page.js';

type Args = [
  detailLevel?: number | null,
  tagName?: string | null,
  onlyVisible?: boolean | null,
  attribute?: string | null,
];

export default documentCheck<Args>((page, [detailLevel, tagName, onlyVisible, attribute]) => {
  const selector = `${tagName || '*'}${attribute ? `[${attribute}]` : ''}`;
  const found = select(page, selector).filter(element => !onlyVisible || isShown(element));
  const items = detailLevel
    ? found.map(element => describe(element, detailLevel, page))
    : undefined;
  return {violations: [], data: {total: found.length, items}};
});

function select(page: DocumentCache, selector: string): Element[] {
  try {
    return page.selectDeep(selector);
  } catch {
    throw new Error(`The tag name and attribute make ${selector}, which is not a CSS selector.`);
  }
}

function describe(element: Element, detailLevel: number, page: DocumentCache): object {
  const parent = parentElementOf(element) as Element;
  const {labels, references} = labelTextsOf(element);
  return {
    ...tagOf(element),
    parentTagName: parent.tagName,
    code: element.outerHTML,
    textContent: textOf(element),
    labels,
    labelers: references,
    ...(detailLevel > 1 && {parentTextContent: page.recall(textOf, parent)}),
    ...(detailLevel > 2 && {siblings: siblingsOf(element)}),
  };
}

function siblingsOf(element: Element): object {
  const nodes = [...(element.parentNode?.childNodes ?? [])];
  const position = nodes.indexOf(element);
  const described = nodes.map(node => ({
    type: node.nodeType,
    ...(node instanceof Element ? tagOf(node) : {text: textOf(node)}),
  }));
  return {before: described.slice(0, position), after: described.slice(position + 1)};
}
