// The browser searches a whole tree for each control's labels. One search serves them all.
import {groupBy} from '../model/collections.js';
import {rootOf} from './elements.page.js';
import {memoize, memoizeBriefly} from './memoize.page.js';
import {override, type Restore} from './override.page.js';

function indexLabels(root: Node): Map<Element | null, HTMLLabelElement[]> {
  return groupBy((root as ParentNode).querySelectorAll('label'), ({control}) => control);
}

const labelsIn = memoizeBriefly(indexLabels);

export function labelsOf(control: Element): Element[] {
  return labelsIn(rootOf(control)).get(control) ?? [];
}

/** Has `labels` use the index, for other people's code that changes no label. */
export function indexedLabels(): Restore[] {
  const indexOf = memoize(indexLabels);
  const controls = [HTMLButtonElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement];
  return controls.map(({prototype}) =>
    override(prototype, {
      get labels(): HTMLLabelElement[] {
        return indexOf(this.getRootNode()).get(this) ?? [];
      },
    }),
  );
}
