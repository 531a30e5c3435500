import type {CDPSession} from 'playwright';
import type {AccessibleNode, OwnedNode} from '../../model/element-facts.js';

export interface DomNode {
  backendNodeId: number;
  nodeType: number;
  localName: string;
  shadowRootType?: string;
  children?: DomNode[];
  shadowRoots?: DomNode[];
}

interface Property {
  name: string;
  value: {value?: unknown};
}

interface NameSource {
  type: string;
  attribute?: string;
  value?: unknown;
  superseded?: boolean;
}

interface ProtocolNode {
  nodeId: string;
  ignored: boolean;
  ignoredReasons?: Property[];
  role?: {value?: unknown};
  name?: {value?: unknown; sources?: NameSource[]};
  value?: unknown;
  properties?: Property[];
  parentId?: string;
  childIds?: string[];
  backendDOMNodeId?: number;
}

type Target = {objectId: string} | {backendNodeId: number};

/** A node, with its ancestors and children by their ids. */
type Family = [node: ProtocolNode, relatives: Map<string, ProtocolNode>];

const ariaNames: Partial<Record<string, string>> = {image: 'img', DisclosureTriangle: 'button'};
const elementNode = 1;

/** Chromium's accessibility tree of one process, read node by node. */
export class AccessibilityTree {
  private constructor(private readonly session: CDPSession) {}

  /** The browser drops the tree afterwards, as keeping it up to date would slow the engines. */
  static async use<Result>(
    session: CDPSession,
    read: (tree: AccessibilityTree) => Promise<Result>,
  ): Promise<Result> {
    await session.send('Accessibility.enable');
    try {
      return await read(new AccessibilityTree(session));
    } finally {
      await session.send('Accessibility.disable');
    }
  }

  async nodeOf(target: Target, withChildren = false): Promise<AccessibleNode | undefined> {
    const family = await this.#familyOf(target);
    if (!family) return undefined;
    const [node] = family;
    const ancestors = ancestorsOf(family);
    const parent = ancestors.find(ancestor => !isWrapper(ancestor));
    return {
      role: roleOf(node),
      name: String(node.name?.value ?? ''),
      isNameRepaired: isNameRepaired(node),
      ignoredFor: node.ignoredReasons?.map(({name}) => name) ?? [],
      properties: [
        ...(node.properties ?? []).map(({name}) => name),
        ...(node.value ? ['value'] : []),
      ],
      isDisabled: [node, ...ancestors].some(one => propertyOf(one, 'disabled') === true),
      parentRole: parent && roleOf(parent),
      ...(withChildren && {children: await this.#ownedBy(family)}),
    };
  }

  /** Leaves out SVG, which Chromium calls an image even where it is decoration. */
  async nodesInShadowOf(objectId: string): Promise<AccessibleNode[]> {
    const {node} = await this.session.send('DOM.describeNode', {objectId, depth: -1, pierce: true});
    const elementsIn = (parent: DomNode): DomNode[] =>
      [...(parent.shadowRoots ?? []), ...(parent.children ?? [])]
        .filter(child => child.shadowRootType !== 'user-agent' && child.localName !== 'svg')
        .flatMap(child => [
          ...(child.nodeType === elementNode ? [child] : []),
          ...elementsIn(child),
        ]);
    const nodes = (node.shadowRoots ?? [])
      .flatMap(elementsIn)
      .map(({backendNodeId}) => this.nodeOf({backendNodeId}));
    return (await Promise.all(nodes)).filter(one => one !== undefined);
  }

  async #ownedBy([node, relatives]: Family): Promise<OwnedNode[]> {
    const owned = (node.childIds ?? []).map(async (id): Promise<OwnedNode[]> => {
      const child = relatives.get(id);
      if (!child || isBlankText(child)) return [];
      const role = roleOf(child);
      if (!isWrapper(child) && !role.endsWith('group')) return [{role, children: []}];
      const {backendDOMNodeId: backendNodeId, ignored} = child;
      // The answer already holds the children of an ignored node.
      const inner: Family | undefined =
        ignored || !backendNodeId ? [child, relatives] : await this.#familyOf({backendNodeId});
      const children = inner ? await this.#ownedBy(inner) : [];
      return isWrapper(child) ? children : [{role, children}];
    });
    return (await Promise.all(owned)).flat();
  }

  async #familyOf(target: Target): Promise<Family | undefined> {
    const {nodes} = await this.session.send('Accessibility.getPartialAXTree', target);
    return nodes[0] && [nodes[0], new Map(nodes.map(node => [node.nodeId, node]))];
  }
}

function roleOf({role}: ProtocolNode): string {
  return ariaNames[String(role?.value)] ?? String(role?.value);
}

function propertyOf({properties}: ProtocolNode, wanted: string): unknown {
  return properties?.find(({name}) => name === wanted)?.value.value;
}

function ancestorsOf([node, relatives]: Family): ProtocolNode[] {
  const parent = relatives.get(node.parentId ?? '');
  return parent ? [parent, ...ancestorsOf([parent, relatives])] : [];
}

/** Assistive technologies look through it. */
function isWrapper(node: ProtocolNode): boolean {
  const isPlain = roleOf(node) === 'generic' && !node.name?.value && !propertyOf(node, 'live');
  return node.ignored || isPlain;
}

function isBlankText(node: ProtocolNode): boolean {
  return roleOf(node) === 'StaticText' && !/\S/.test(String(node.name?.value));
}

/** An image button is called "Submit", and a file input "Choose File", for want of a name. */
function isNameRepaired({name, value}: ProtocolNode): boolean {
  const source = name?.sources?.find(one => one.value && !one.superseded);
  const isFileInput = source?.attribute === 'value' && value !== undefined;
  return isFileInput || source?.type === 'placeholder' || source?.attribute === 'type';
}
