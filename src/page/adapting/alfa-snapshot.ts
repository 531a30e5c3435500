import {Element as AlfaElement, type Node as AlfaNode} from '@siteimprove/alfa-dom';
import {Page} from '@siteimprove/alfa-web';
import {Native} from '@siteimprove/alfa-web/native';
import {allElements, allRoots} from '../dom/walk.js';
import {getterOf, override, type Restore, under} from './override.js';

export interface Snapshot {
  page: Page;
  /** The live node for each of Alfa's; an attribute gives its element. */
  nodes: Map<unknown, Node>;
}

const readableRule =
  /^CSS(FontFace|Import|Keyframes?|Layer(Block|Statement)|Media|Namespace|Page|Style|Supports)Rule$/;

export async function takeSnapshot(): Promise<Snapshot> {
  const overrides = sameOriginViews(window).flatMap(hideWhatAlfaRejects);
  return under(overrides, async () => {
    const page = Page.from(await Native.fromDocument(document)).getUnsafe();
    const nodes = new Map<unknown, Node>();
    pair(page.document, document, nodes);
    return {page, nodes};
  });
}

/** The `link` elements of style sheets from other origins, which Alfa takes for empty. */
export function unreadSheets(): Node[] {
  return allRoots()
    .flatMap(root => [...root.styleSheets])
    .flatMap(sheet => (isReadable(sheet) ? [] : (sheet.ownerNode ?? [])));
}

function isReadable(sheet: CSSStyleSheet): boolean {
  try {
    return Boolean(sheet.cssRules);
  } catch {
    return false;
  }
}

function sameOriginViews(view: typeof window): (typeof window)[] {
  const inner = allElements(view.document).flatMap(
    element => (element as HTMLIFrameElement).contentDocument?.defaultView ?? [],
  );
  return [view, ...inner.flatMap(sameOriginViews)];
}

/**
 * One rule that Alfa does not know, such as `@container`, makes it drop a whole style sheet, and one
 * unknown kind of node makes it give up.
 */
function hideWhatAlfaRejects(view: typeof window): Restore[] {
  const childNodesOf = getterOf(view.Node.prototype, 'childNodes');
  const unknownNodes: number[] = [Node.CDATA_SECTION_NODE, Node.PROCESSING_INSTRUCTION_NODE];
  const withRules = [view.CSSStyleSheet.prototype, view.CSSGroupingRule.prototype];
  return [
    ...withRules.map(prototype => {
      const rulesOf = getterOf(prototype, 'cssRules');
      return override(prototype, {
        get cssRules(): CSSRule[] {
          return [...rulesOf(this)].filter(rule => readableRule.test(rule.constructor.name));
        },
      });
    }),
    override(view.Node.prototype, {
      get childNodes(): Node[] {
        return [...childNodesOf(this)].filter(({nodeType}) => !unknownNodes.includes(nodeType));
      },
    }),
  ];
}

/** Alfa's tree mirrors `childNodes`. Its own paths restart at each shadow root and frame. */
function pair(copy: AlfaNode, live: Node | null | undefined, nodes: Map<unknown, Node>): void {
  if (!live) return;
  nodes.set(copy, live);
  const {childNodes} = live;
  for (const [position, child] of [...copy.children()].entries())
    pair(child, childNodes[position], nodes);
  if (!AlfaElement.isElement(copy)) return;
  for (const attribute of copy.attributes) nodes.set(attribute, live);
  for (const shadow of copy.shadow) pair(shadow, (live as Element).shadowRoot, nodes);
  for (const content of copy.content)
    pair(content, (live as HTMLIFrameElement).contentDocument, nodes);
}
