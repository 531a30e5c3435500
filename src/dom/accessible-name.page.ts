import {computeAccessibleName} from 'dom-accessibility-api';

/** The name that the element has, or would have if it were shown. A placeholder is not a name. */
export function accessibleNameOf(element: Element): string {
  return computeAccessibleName(element, {
    computedStyleSupportsPseudoElements: true,
    hidden: !element.checkVisibility({visibilityProperty: true}) || element.ariaHidden === 'true',
  });
}
