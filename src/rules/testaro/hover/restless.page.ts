import {pause} from '../../../dom/timing.page.js';
import {watchChanges} from '../../driving/changes.page.js';
import {idleMs} from '../../driving/time.page.js';

/** The elements in which the page, left to itself, adds, removes, shows or hides something. */
export async function findRestless(): Promise<Set<Node>> {
  const changes = watchChanges();
  await pause(idleMs);
  const count = (nodes: NodeList): number =>
    [...nodes].reduce(
      (sum, node) => sum + (node instanceof Element ? 1 + node.querySelectorAll('*').length : 0),
      0,
    );
  const records = changes().filter(({type, attributeName, addedNodes, removedNodes}) =>
    type === 'attributes'
      ? /^(class|style|hidden|open)$/.test(attributeName ?? '')
      : count(addedNodes) !== count(removedNodes),
  );
  return new Set(records.map(({target}) => target));
}
