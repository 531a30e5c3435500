// Two of IBM's rules take time that grows with the square of a page, and time out on a long index.
import {allRoots} from '../dom/walk.js';
import {override, type Restore, under} from './override.js';

type Run = (context: {dom: {node: Element}}, ...rest: unknown[]) => unknown;

export interface IbmEngine {
  getRule(id: string): {run: Run};
}

/** Spares both the work whose outcome is known, so that the findings stay the same. */
export function ibmShortcuts(engine: IbmEngine): Restore[] {
  // It compares each control with every element, and gives only potential results, which are dropped.
  const unobscured = override(engine.getRule('element_tabbable_unobscured'), {run: () => null});
  // The engine looks for references through frames too.
  if (frames.length > 0) return [unobscured];

  const contrast = engine.getRule('text_contrast_sufficient');
  const {run} = contrast;
  const referenced = referencedIds();
  // For each text with an ID it searches the whole page for a disabled control that names that ID.
  const runWithoutIdleId: Run = (context, ...rest) => {
    const {node} = context.dom;
    const id = node.getAttribute('id');
    if (!id || referenced.has(id)) return run(context, ...rest);
    const hasAttribute = (name: string): boolean =>
      name !== 'id' && node.getAttribute(name) !== null;
    return under([override(node, {hasAttribute})], () => run(context, ...rest));
  };
  return [unobscured, override(contrast, {run: runWithoutIdleId})];
}

function referencedIds(): Set<string> {
  const names = ['aria-describedby', 'aria-labelledby'];
  const referrers = allRoots().flatMap(root => [
    ...root.querySelectorAll(names.map(name => `[${name}]`).join()),
  ]);
  return new Set(
    referrers.flatMap(element =>
      names.flatMap(name => element.getAttribute(name)?.split(' ') ?? []),
    ),
  );
}
