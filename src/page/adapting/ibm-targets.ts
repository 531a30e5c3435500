import {override, type Restore} from './override.js';
import {remembered} from './remember.js';

type Run = (context: {dom: {node: Element}}, ...rest: unknown[]) => unknown;

const listKey = 'target_spacing_sufficient::targets';
/** The rule's 24 pixels, and room for its rounding. */
const reach = 28;
const bandHeight = 100;

/**
 * IBM's spacing rule compares each small target with every other, from a list that it caches on the
 * root element. This shows it only those that can count: the near ones, and targets around them.
 */
export function nearTargetsOnly(rule: {run: Run}): Restore {
  const {run} = rule;
  let target: Element;
  const watchList = remembered((root: Element & {aceCache?: object}) => {
    let nearTo: ((target: Element) => Element[]) | undefined;
    root.aceCache ??= {};
    Object.defineProperty(root.aceCache, listKey, {
      get: () => nearTo?.(target),
      set(targets: Element[] | undefined) {
        if (!targets) return;
        nearTo = indexByPlace(targets.splice(0));
        // The run that has made the list goes on to use it.
        for (const near of nearTo(target)) targets.push(near);
      },
    });
  });
  const runWithNear: Run = (context, ...rest) => {
    target = context.dom.node;
    watchList(target.ownerDocument.documentElement);
    return run(context, ...rest);
  };
  return override(rule, {run: runWithNear});
}

function indexByPlace(targets: Element[]): (target: Element) => Element[] {
  const boxOf = remembered((element: Element) => element.getBoundingClientRect());
  const positions = new Map(targets.map((target, position) => [target, position]));
  const band = remembered((_number: number): Element[] => []);
  const bandsOver = (top: number, bottom: number): Element[][] => {
    const first = Math.floor(top / bandHeight);
    const length = Math.floor(bottom / bandHeight) - first + 1;
    return Array.from({length}, (_, offset) => band(first + offset));
  };
  for (const target of targets)
    for (const members of bandsOver(boxOf(target).top, boxOf(target).bottom)) members.push(target);

  return remembered((target: Element) => {
    const {top, bottom, left, right} = boxOf(target);
    const found = new Set<Element>();
    for (const other of bandsOver(top - reach, bottom + reach).flat()) {
      if (boxOf(other).left > right + reach || boxOf(other).right < left - reach) continue;
      // The rule passes over a target inside one that it has compared, however far that one is.
      for (let node: Element | null = other; node && !found.has(node); node = node.parentElement)
        found.add(node);
    }
    return [...found]
      .filter(element => positions.has(element))
      .sort((one, other) => Number(positions.get(one)) - Number(positions.get(other)));
  });
}
