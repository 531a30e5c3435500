// Spacing that a style attribute makes `!important`, which no style sheet of a reader's can widen.
import {rectsOf} from '../../../dom/extent.page.js';
import {flatNodesOf, flatParentOf, styleOf} from '../../../dom/flat-tree.page.js';
import {isVisibleText} from '../../../dom/visibility.page.js';
import {elementCheck, type RuleCheck} from '../../checks.page.js';

/** The inline value, unless that only hands down the parent's. */
function declaredOn(element: Element, property: string): string {
  const value = (element as Partial<HTMLElement>).style?.getPropertyValue(property) ?? '';
  return /^(inherit|unset|revert)/.test(value) ? '' : value;
}

/** In units of the font's size. NaN for `normal`. */
function spacingOf(element: Element, property: string): number {
  const value = styleOf(element).getPropertyValue(property);
  const unit = value.endsWith('%') ? 100 : Number.parseFloat(styleOf(element).fontSize);
  return Number.parseFloat(value) / unit;
}

/** No script can ask where a value comes from, but one that a style sheet sets will differ. */
function inherits(element: Element, source: Element, property: string): boolean {
  const [own, handed] = [element, source].map(one => styleOf(one).getPropertyValue(property));
  const isSameFactor =
    property === 'line-height' &&
    Math.abs(spacingOf(element, property) - spacingOf(source, property)) < 0.001;
  return !declaredOn(element, property) && (own === handed || isSameFactor);
}

/** The distance between its lines, in units of the font's size, if it wraps by itself. */
function lineSpacingOf(text: Text, parent: Element): number | undefined {
  const {fontSize, whiteSpace, writingMode} = styleOf(parent);
  const side = writingMode.startsWith('horizontal') ? 'top' : 'left';
  const starts = [...new Set(rectsOf(text).map(box => Math.round(box[side])))];
  const forced = /^(pre|break)/.test(whiteSpace) ? text.data.split('\n').length : 1;
  if (starts.length <= forced) return undefined;
  const [first = 0, second = 0] = starts;
  return spacingOf(parent, 'line-height') || Math.abs(second - first) / Number.parseFloat(fontSize);
}

/** `least` is in units of the font's size. */
export function spacingCheck(property: string, least: number): RuleCheck {
  const isTight = (node: Node): boolean => {
    const parent = isVisibleText(node) && flatParentOf(node);
    if (!(parent instanceof HTMLElement)) return false;
    const spacing =
      property === 'line-height'
        ? lineSpacingOf(node as Text, parent)
        : spacingOf(parent, property) || 0;
    return spacing !== undefined && spacing < least - 0.0005;
  };
  const isForced = (element: Element): boolean =>
    (element as Partial<HTMLElement>).style?.getPropertyPriority(property) === 'important';
  return elementCheck({
    candidates: `[style*=important i]`,
    judge: source =>
      isForced(source) &&
      declaredOn(source, property) !== '' &&
      [...flatNodesOf(source, inner => inherits(inner, source, property))].some(isTight),
    clears: isForced,
  });
}
