import {groupBy} from '../model/collections.js';
import {override, type Restore} from './override.page.js';
import {remembered} from './remember.page.js';

/** The browser searches a whole tree for each control's labels. This suits work that changes none. */
export function indexedLabels(): Restore[] {
  const labelsIn = remembered((root: ParentNode) =>
    groupBy([...root.querySelectorAll('label')], ({control}) => control),
  );
  const controls = [HTMLButtonElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement];
  return controls.map(({prototype}) =>
    override(prototype, {
      get labels(): HTMLLabelElement[] {
        return labelsIn(this.getRootNode() as ParentNode).get(this) ?? [];
      },
    }),
  );
}
