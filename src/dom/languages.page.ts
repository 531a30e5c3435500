import {referencesOf, textOf} from './elements.page.js';
import {isExposed} from './exposure.page.js';
import {flatNodesOf} from './flat-tree.page.js';
import {nameOf} from './names.page.js';
import {isIncluded} from './roles.page.js';
import {isVisibleText} from './visibility.page.js';

export const statesLanguage = '[lang]:not([lang=""])';
const namedByAttribute = '[alt], [aria-label], [aria-labelledby], [title], [placeholder], input';

/** A browser shows plain XML in an HTML page of its own making. */
export function isXmlView(): boolean {
  return document.getElementById('webkit-xml-viewer-source-xml') !== null;
}

/** The `html` element of a page that is not in a frame. */
export function pageElement(): Element | undefined {
  const root = document.documentElement;
  return window === top && root instanceof HTMLHtmlElement && !isXmlView() ? root : undefined;
}

/** The texts, names and descriptions that have their language from this element. */
export function* textsGovernedBy(root: Element, except = ':not(*)'): Generator<string> {
  if (root === document.documentElement) yield document.title;
  for (const node of flatNodesOf(root, inner => !inner.matches(`${statesLanguage}, ${except}`))) {
    if (node instanceof Text) {
      if (node.data.trim() && (isExposed(node) || isVisibleText(node))) yield node.data;
    } else if (node.hasAttributes() && isIncluded(node)) {
      if (node.matches(namedByAttribute)) yield nameOf(node);
      yield* referencesOf(node, 'aria-describedby').map(textOf);
    }
  }
}
