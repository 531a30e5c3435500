import fc from 'fast-check';
import type {ElementEntry} from '../../src/model/report/checkpoints.js';

/** An element. `inner` is the content of its shadow root or, for an iframe, of its document. */
export interface Node {
  tag: string;
  attributes: Record<string, string>;
  text: string;
  children: Node[];
  inner?: Node[];
}

export function el(tag: string, attributes = {}, ...content: (Node | string)[]): Node {
  const text = content.filter(part => typeof part === 'string').join('');
  return {tag, attributes, text, children: content.filter(part => typeof part !== 'string')};
}

export function page(...content: Node[]): Node {
  return el('html', {}, el('head', {}, el('title')), el('body', {}, ...content));
}

function linesOf(node: Node): string[] {
  return [node.text, ...node.children.flatMap(linesOf)].filter(line => line !== '');
}

function textOf(lines: string[]): string {
  return lines.length > 1 ? `${lines[0]}\n${lines.at(-1)}` : (lines[0] ?? '');
}

/** The catalog that a browser would give, each entry with the node that it describes. */
export function catalogOf(root: Node): (ElementEntry & {node: Node})[] {
  const entries: (ElementEntry & {node: Node})[] = [];
  const visit = (nodes: Node[], prefix: string, parentText: string) => {
    const counts = new Map<string, number>();
    for (const node of nodes) {
      const {tag, attributes, children, inner} = node;
      counts.set(tag, (counts.get(tag) ?? 0) + 1);
      const pathID = `${prefix}/${tag}${/^(html|body)$/.test(tag) ? '' : `[${counts.get(tag)}]`}`;
      const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${value}"`);
      const text = tag === 'html' ? '' : textOf(linesOf(node));
      entries.push({
        node,
        pathID,
        tagName: tag.toUpperCase(),
        id: attributes.id ?? '',
        startTag: `<${tag}${written.join('')}>`,
        text: text || parentText,
        textLinkable: false,
        boxID: 'hidden' in attributes ? '' : '0:0:10:10',
        headingIndex: '',
        checkpoint: 0,
      });
      if (inner) visit(inner, `${pathID}/#${tag === 'iframe' ? 'document' : 'shadow-root'}`, '');
      visit(children, pathID, text);
    }
  };
  visit([root], '', '');
  return entries;
}

const {anyNode} = fc.letrec<{anyNode: Node}>(tie => ({
  anyNode: fc.record(
    {
      tag: fc.constantFrom('div', 'div', 'section', 'span', 'x-card'),
      attributes: fc.record(
        {
          id: fc.constantFrom('menu', 'Menu', 'footer', ':r1:'),
          class: fc.constantFrom('card', 'card wide', 'active', 'css-1x2y3z', 'md:flex'),
          role: fc.constantFrom('note', 'group'),
        },
        {requiredKeys: [], noNullPrototype: true},
      ),
      text: fc.constantFrom('', '', 'Fares', 'Times'),
      children: fc.oneof(
        {maxDepth: 3, depthIdentifier: 'page'},
        fc.constant(null).map((): Node[] => []),
        fc.array(tie('anyNode'), {maxLength: 3, depthIdentifier: 'page'}),
      ),
      inner: fc.option(fc.array(tie('anyNode'), {maxLength: 2}), {
        nil: undefined,
        freq: 2,
        maxDepth: 2,
        depthIdentifier: 'page',
      }),
    },
    {requiredKeys: ['tag', 'attributes', 'text', 'children']},
  ),
}));

/** Small pages full of look-alikes, repeated IDs and shadow roots. */
export const anyPage = fc.array(anyNode, {maxLength: 4}).map(content => page(...content));
