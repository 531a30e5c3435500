import {activeElement} from './elements.page.js';
import {isTrue} from './exposure.page.js';
import {flatParentOf, nearest, styleOf} from './flat-tree.page.js';
import {memoizeBriefly} from './memoize.page.js';
import {isInSight, showsContent} from './visibility.page.js';
import {selectAll} from './walk.page.js';

const hiddenAround = nearest(element => isTrue(element, 'aria-hidden'));
const layerAround = nearest(element => /absolute|fixed/.test(styleOf(element).position));

const openDialogsIn = memoizeBriefly((_root: Document) =>
  selectAll('dialog[open], [role=dialog], [role=alertdialog]').filter(
    dialog => !hiddenAround(dialog) && (isInSight(dialog) || showsContent(dialog)),
  ),
);

function liesIn(element: Element | null | undefined, outer: Element | null): boolean {
  return !!element && (element === outer || liesIn(flatParentOf(element), outer));
}

/** Whether an open modal dialog keeps visitors from it for now. */
export function isBehindModal(element: Element): boolean {
  const dialogs = openDialogsIn(document);
  const isStated = (dialog: Element): boolean =>
    dialog.matches(':modal') ||
    (isTrue(dialog, 'aria-modal') &&
      (layerAround(dialog) !== null || liesIn(activeElement(), dialog)));
  // Many libraries state nothing, but take the focus and hide all that stands beside the dialog.
  const hidesElement = (dialog: Element): boolean => {
    const hidden = hiddenAround(element);
    return !!hidden && liesIn(activeElement(), dialog) && liesIn(dialog, flatParentOf(hidden));
  };
  const modals = dialogs.filter(dialog => isStated(dialog) || hidesElement(dialog));
  return modals.length > 0 && !modals.some(dialog => liesIn(element, dialog));
}
