import {memoize} from '../../../dom/memoize.page.js';
import {required} from '../../../dom/override.page.js';
import {spatialIndex} from '../../shared/spatial-index.page.js';

export type RunRule = (context: {dom: {node: Element}}, ...rest: unknown[]) => unknown;

const listKey = 'target_spacing_sufficient::targets';
/** The rule's 24 pixels, and room for its rounding. */
const reach = 28;

/**
 * IBM's spacing rule compares each small target with every other, from a list that it caches on the
 * root element. This shows it only those that can count: the near ones, and targets around them.
 */
export function nearTargetsOnly(run: RunRule): RunRule {
  required(String(run).includes(listKey), listKey);
  let target: Element;
  const watchList = memoize((root: Element & {aceCache?: object}) => {
    let nearTo: ((target: Element) => Element[]) | undefined;
    root.aceCache ??= {};
    Object.defineProperty(root.aceCache, listKey, {
      get: () => nearTo?.(target),
      set(targets: Element[] | undefined) {
        if (!targets) return;
        nearTo = neighbourSearch(targets.splice(0));
        // The run that has made the list goes on to use it.
        for (const near of nearTo(target)) targets.push(near);
      },
    });
  });
  return (context, ...rest) => {
    target = context.dom.node;
    watchList(target.ownerDocument.documentElement);
    return run(context, ...rest);
  };
}

function neighbourSearch(targets: Element[]): (target: Element) => Element[] {
  const positions = new Map(targets.map((target, position) => [target, position]));
  const search = spatialIndex(targets, target => target.getBoundingClientRect());
  return memoize((target: Element) => {
    const found = new Set<Element>();
    // The rule passes over a target inside one that it has compared, however far that one is.
    for (const near of search(target.getBoundingClientRect(), reach))
      for (let node: Element | null = near; node && !found.has(node); node = node.parentElement)
        found.add(node);
    return [...found]
      .filter(element => positions.has(element))
      .sort((one, other) => Number(positions.get(one)) - Number(positions.get(other)));
  });
}
