import {Document as AlfaDocument, Node as AlfaNode, Attribute, Shadow} from '@siteimprove/alfa-dom';
import {Page} from '@siteimprove/alfa-web';
import {Native} from '@siteimprove/alfa-web/native';
import {getterOf, override, type Restore, under} from '../../dom/override.page.js';
import {remembered} from '../../dom/remember.page.js';
import {isReadable} from '../../dom/styles.page.js';
import {allElements, allRoots} from '../../dom/walk.page.js';
import {idleSelectorTest} from './idle-rules.page.js';

export interface Snapshot {
  page: Page;
  /** The live node for each of Alfa's; an attribute gives its element. */
  liveNodeOf(copy: unknown): Node | null | undefined;
}

const readableRule =
  /^CSS(FontFace|Import|Keyframes?|Layer(Block|Statement)|Media|Namespace|Page|Supports)Rule$/;

export async function takeSnapshot(): Promise<Snapshot> {
  const overrides = sameOriginViews(window).flatMap(hideWhatAlfaRejects);
  return under(overrides, async () => {
    const page = Page.from(await Native.fromDocument(document)).getUnsafe();
    return {page, liveNodeOf: liveNodeFinder()};
  });
}

/** The `link` elements of style sheets from other origins, which Alfa takes for empty. */
export function unreadSheets(): Node[] {
  return allRoots()
    .flatMap(root => [...root.styleSheets])
    .flatMap(sheet => (isReadable(sheet) ? [] : (sheet.ownerNode ?? [])));
}

function sameOriginViews(view: typeof window): (typeof window)[] {
  const inner = allElements(view.document).flatMap(
    element => (element as HTMLIFrameElement).contentDocument?.defaultView ?? [],
  );
  return [view, ...inner.flatMap(sameOriginViews)];
}

/**
 * One rule that Alfa does not know, such as `@container`, makes it drop a whole style sheet, and one
 * unknown kind of node makes it give up. Style rules that cannot apply only cost it time.
 */
function hideWhatAlfaRejects(view: typeof window): Restore[] {
  const childNodesOf = getterOf(view.Node.prototype, 'childNodes');
  const withRules = [view.CSSStyleSheet.prototype, view.CSSGroupingRule.prototype];
  const isIdle = idleSelectorTest(allElements(view.document));
  const isWanted = (rule: CSSRule): boolean =>
    rule instanceof view.CSSStyleRule
      ? !isIdle(rule.selectorText)
      : readableRule.test(rule.constructor.name);
  return [
    ...withRules.map(prototype => {
      const rulesOf = getterOf(prototype, 'cssRules');
      return override(prototype, {
        get cssRules(): CSSRule[] {
          return [...rulesOf(this)].filter(isWanted);
        },
      });
    }),
    override(view.Node.prototype, {
      get childNodes(): Node[] {
        return [...childNodesOf(this)].filter(isKnownNode);
      },
    }),
  ];
}

/** Alfa's tree mirrors `childNodes`. Its own paths restart at each shadow root and frame. */
function liveNodeFinder(): Snapshot['liveNodeOf'] {
  const liveChildrenOf = remembered((parent: AlfaNode) => {
    const live = [...(liveNodeOf(parent)?.childNodes ?? [])].filter(isKnownNode);
    return new Map([...parent.children()].map((child, position) => [child, live[position]]));
  });
  function liveNodeOf(copy: unknown): Node | null | undefined {
    if (Attribute.isAttribute(copy)) return liveNodeOf(copy.owner.getUnsafe());
    if (Shadow.isShadow(copy)) return (liveNodeOf(copy.host.getUnsafe()) as Element)?.shadowRoot;
    if (AlfaDocument.isDocument(copy)) {
      const frame = copy.frame.getOr(undefined);
      return frame ? (liveNodeOf(frame) as HTMLIFrameElement)?.contentDocument : document;
    }
    if (!AlfaNode.isNode(copy)) return undefined;
    const parent = copy.parent().getOr(undefined);
    return parent && liveChildrenOf(parent).get(copy);
  }
  return liveNodeOf;
}

function isKnownNode({nodeType}: Node): boolean {
  return nodeType !== Node.CDATA_SECTION_NODE && nodeType !== Node.PROCESSING_INSTRUCTION_NODE;
}
