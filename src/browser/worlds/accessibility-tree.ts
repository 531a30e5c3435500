import type {CDPSession} from 'playwright';
import type {AccessibleNode, OwnedNode, TreeDepth} from '../../model/element-facts.js';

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

type NodesById = Map<string, ProtocolNode>;

const ariaNames: Partial<Record<string, string>> = {image: 'img', DisclosureTriangle: 'button'};
const elementNode = 1;

/** Chromium's accessibility tree of one frame. */
export class AccessibilityTree {
  #whole: Promise<NodesById> | undefined;

  private constructor(
    private readonly session: CDPSession,
    private readonly frameId: string,
  ) {}

  /** The browser drops the tree afterwards, as keeping it up to date would slow the engines. */
  static async use<Result>(
    session: CDPSession,
    frameId: string,
    read: (tree: AccessibilityTree) => Promise<Result>,
  ): Promise<Result> {
    await session.send('Accessibility.enable');
    try {
      return await read(new AccessibilityTree(session, frameId));
    } finally {
      await session.send('Accessibility.disable');
    }
  }

  async nodeOf(target: Target, depth: TreeDepth = 'node'): Promise<AccessibleNode | undefined> {
    const request = {...target, fetchRelatives: false};
    const [node] = (await this.session.send('Accessibility.getPartialAXTree', request)).nodes;
    if (!node) return undefined;
    // Chromium gives a node's relatives in time that grows with the square of their number.
    const tree = depth === 'node' ? new Map() : await this.#wholeTree();
    const ancestors = ancestorsOf(node, tree);
    const parent = ancestors.find(ancestor => !isWrapper(ancestor));
    return {
      depth,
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
      children: depth === 'children' ? ownedBy(node, tree) : [],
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

  #wholeTree(): Promise<NodesById> {
    this.#whole ??= this.session
      .send('Accessibility.getFullAXTree', {frameId: this.frameId})
      .then(({nodes}) => new Map(nodes.map(node => [node.nodeId, node])));
    return this.#whole;
  }
}

function roleOf({role}: ProtocolNode): string {
  return ariaNames[String(role?.value)] ?? String(role?.value);
}

function propertyOf({properties}: ProtocolNode, wanted: string): unknown {
  return properties?.find(({name}) => name === wanted)?.value.value;
}

function ancestorsOf({parentId = ''}: ProtocolNode, tree: NodesById): ProtocolNode[] {
  const parent = tree.get(parentId);
  return parent ? [parent, ...ancestorsOf(parent, tree)] : [];
}

function ownedBy({childIds = []}: ProtocolNode, tree: NodesById): OwnedNode[] {
  return childIds.flatMap(id => {
    const child = tree.get(id);
    if (!child || isBlankText(child)) return [];
    if (isWrapper(child)) return ownedBy(child, tree);
    const role = roleOf(child);
    return {role, children: role.endsWith('group') ? ownedBy(child, tree) : []};
  });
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
