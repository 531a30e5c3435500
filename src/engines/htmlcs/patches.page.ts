import {override, type Restore} from '../../dom/override.page.js';
import {allArguments, remembered} from '../../dom/remember.page.js';
import {stillStyles} from '../patching/still-styles.page.js';

export interface HtmlcsInternals {
  NOTICE: number;
  addMessage(type: number, ...rest: unknown[]): void;
  util: {
    getAllElements(top?: ParentNode, selector?: string): Element[];
    isAccessibilityHidden(element: Element): boolean;
    isVisuallyHidden(element: Element): boolean;
    eachParentNode(element: Element, visit: (node: Node) => void): void;
    contrastRatio(one: unknown, other: unknown): number;
  };
}

declare const HTMLCS_WCAG2AAA_Sniffs_Principle1_Guideline1_4_1_4_3_Contrast: {
  recommendColour(...args: unknown[]): unknown;
};

/** Spares one run of HTML CodeSniffer its notices, which are dropped, and what it would repeat. */
export function htmlcsShortcuts(engine: HtmlcsInternals): Restore[] {
  const {addMessage, util} = engine;
  const {isVisuallyHidden} = util;
  const contrast = HTMLCS_WCAG2AAA_Sniffs_Principle1_Guideline1_4_1_4_3_Contrast;
  const hiding = '[role="presentation"], [aria-hidden="true"]';
  return [
    stillStyles(),
    override(engine, {
      addMessage(type: number, ...rest: unknown[]): void {
        if (type !== engine.NOTICE) addMessage(type, ...rest);
      },
    }),
    override(util, {
      isAccessibilityHidden: (element: Element) => element.closest(hiding) !== null,
      isVisuallyHidden: (element: Element) => mayBeHidden(element) && isVisuallyHidden(element),
      // Its one caller looks for a label, and reading a form's properties searches all its controls.
      eachParentNode(element: Element, visit: (node: Node) => void): void {
        const label = element.closest('label');
        if (label) visit(label);
      },
      contrastRatio: remembered(util.contrastRatio, allArguments),
    }),
    // It finds a better colour by trying hundreds, for every text that fails.
    override(contrast, {recommendColour: remembered(contrast.recommendColour, allArguments)}),
  ];
}

/** Tells without the element's size, which is the costly part of the engine's own test. */
function mayBeHidden(element: Element): boolean {
  const style = getComputedStyle(element);
  return (
    !(element instanceof HTMLElement) ||
    element instanceof HTMLTitleElement ||
    style.display === 'none' ||
    style.visibility === 'hidden' ||
    style.left.startsWith('-') ||
    style.top.startsWith('-')
  );
}
