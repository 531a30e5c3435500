import {parentElementOf, textOf} from '../../dom/elements.page.js';
import {isShown} from '../../dom/visibility.page.js';
import type {Reading} from '../reading.page.js';
import {pageRule} from '../rule.page.js';
import {labelTextsOf, tagOf} from './shared/description.page.js';

type Args = [
  detailLevel?: number | null,
  tagName?: string | null,
  onlyVisible?: boolean | null,
  attribute?: string | null,
];

export const elements = pageRule<Args>({
  id: 'elements',
  summary: 'Counts, and on request describes, the elements of a kind.',
  severities: [],
  optional: true,
  limitSeconds: 10,
  run(page, [detailLevel, tagName, onlyVisible, attribute]) {
    const selector = `${tagName || '*'}${attribute ? `[${attribute}]` : ''}`;
    const found = select(page, selector).filter(element => !onlyVisible || isShown(element));
    const items = detailLevel
      ? found.map(element => describe(element, detailLevel, page))
      : undefined;
    return {violations: [], data: {total: found.length, items}};
  },
});

function select(page: Reading, selector: string): Element[] {
  try {
    return page.selectDeep(selector);
  } catch {
    throw new Error(`The tag name and attribute make ${selector}, which is not a CSS selector.`);
  }
}

function describe(element: Element, detailLevel: number, page: Reading): object {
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
