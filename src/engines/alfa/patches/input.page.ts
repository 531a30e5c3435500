import {getterOf, override, type Restore} from '../../../dom/override.page.js';
import {allElements} from '../../../dom/walk.page.js';
import {unusedSelectorTest} from './unused-selectors.page.js';

const readableRule =
  /^CSS(FontFace|Import|Keyframes?|Layer(Block|Statement)|Media|Namespace|Page|Supports)Rule$/;

/**
 * One rule that Alfa does not know, such as `@container`, makes it drop a whole style sheet, and one
 * unknown kind of node makes it give up. Style rules that cannot apply only cost it time.
 */
export function* hideWhatAlfaRejects(view: typeof window): Generator<Restore> {
  const elements = allElements(view.document);
  const isUnused = unusedSelectorTest(elements);
  const isWanted = (rule: CSSRule): boolean =>
    rule instanceof view.CSSStyleRule
      ? !isUnused(rule.selectorText)
      : readableRule.test(rule.constructor.name);
  for (const {prototype} of [view.CSSStyleSheet, view.CSSGroupingRule]) {
    const rulesOf = getterOf(prototype, 'cssRules');
    yield override(prototype, {
      get cssRules(): CSSRule[] {
        return [...rulesOf(this)].filter(isWanted);
      },
    });
  }
  const childNodesOf = getterOf(view.Node.prototype, 'childNodes');
  yield override(view.Node.prototype, {
    get childNodes(): Node[] {
      return [...childNodesOf(this)].filter(isKnownNode);
    },
  });
  for (const element of elements) {
    const frameView = (element as HTMLIFrameElement).contentDocument?.defaultView;
    if (frameView) yield* hideWhatAlfaRejects(frameView);
  }
}

export function isKnownNode({nodeType}: Node): boolean {
  return nodeType !== Node.CDATA_SECTION_NODE && nodeType !== Node.PROCESSING_INSTRUCTION_NODE;
}
