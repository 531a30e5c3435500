import {override, withOverrides} from '../../../dom/override.page.js';

interface AxeNode {
  actualNode: Element;
  parent: AxeNode | null;
  children: AxeNode[];
  props: {nodeName: string};
}

export type RuleMatcher = (element: Element, node: AxeNode, context: unknown) => boolean;

const manyChildren = 200;

/**
 * To tell whether a control stands in a line of text, axe reads all that its block holds, though
 * only what lies between the nearest breaks counts. In a crowded block it is shown just that.
 */
export function readOwnLineOnly(matches: RuleMatcher): RuleMatcher {
  const lines = new WeakMap<AxeNode, Map<AxeNode, AxeNode[]>>();
  return function (this: unknown, element, node, context) {
    const {parent} = node;
    const match = (): boolean => matches.call(this, element, node, context);
    if (!parent || parent.children.length < manyChildren || !isPlainBlock(parent)) return match();
    if (!lines.has(parent)) lines.set(parent, linesOf(parent));
    return withOverrides([override(parent, {children: lines.get(parent)?.get(node) ?? []})], match);
  };
}

/** What is hidden in a `details` element depends on its other children. */
function isPlainBlock({actualNode, props}: AxeNode): boolean {
  if (actualNode.nodeType !== Node.ELEMENT_NODE || props.nodeName === 'details') return false;
  return getComputedStyle(actualNode).display === 'block';
}

function linesOf(block: AxeNode): Map<AxeNode, AxeNode[]> {
  const lines = new Map<AxeNode, AxeNode[]>();
  let line: AxeNode[] = [];
  for (const child of block.children) {
    line.push(child);
    lines.set(child, line);
    if (child.props.nodeName === 'br' || isPlainBlock(child)) line = [];
  }
  return lines;
}
