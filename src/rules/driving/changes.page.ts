import {allRoots} from '../../dom/walk.page.js';

/** Gives a function that lists, once, the changes to the DOM since now. */
export function watchChanges(roots: Node[] = allRoots()): () => MutationRecord[] {
  const batches: MutationRecord[][] = [];
  const observer = new MutationObserver(records => batches.push(records));
  for (const root of roots) {
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterDataOldValue: true,
      attributes: true,
    });
  }
  return () => {
    batches.push(observer.takeRecords());
    observer.disconnect();
    return batches.flat();
  };
}

/** The elements whose text or children the changes are to. */
export function rewrittenBy(changes: MutationRecord[]): Set<Element> {
  return new Set(
    changes.flatMap(({type, target}) =>
      type === 'attributes'
        ? []
        : target instanceof Element
          ? target
          : (target.parentElement ?? []),
    ),
  );
}

export function altersText({
  type,
  target,
  oldValue,
  addedNodes,
  removedNodes,
}: MutationRecord): boolean {
  if (type === 'characterData') return target.nodeValue !== oldValue;
  const textOf = (nodes: NodeList): string =>
    [...nodes]
      .map(node => (/^(SCRIPT|STYLE|#comment)$/.test(node.nodeName) ? '' : node.textContent))
      .join('')
      .trim();
  return textOf(addedNodes) !== textOf(removedNodes);
}
