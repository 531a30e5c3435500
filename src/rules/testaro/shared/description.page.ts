import {referencesOf, textOf} from '../../../dom/elements.page.js';
import {labelsOf} from '../../../dom/label-index.page.js';

export function tagOf(element: Element): {tagName: string; attributes: object[]} {
  return {
    tagName: element.tagName,
    attributes: [...element.attributes].map(({name, value}) => ({name, value})),
  };
}

/** The texts of the element's labels and of what its `aria-labelledby` names, where it has any. */
export function labelTextsOf(element: Element): {labels?: string[]; references?: string[]} {
  const labels = labelsOf(element);
  const references = referencesOf(element, 'aria-labelledby');
  return {
    ...(labels.length > 0 && {labels: labels.map(textOf)}),
    ...(references.length > 0 && {references: references.map(textOf)}),
  };
}
