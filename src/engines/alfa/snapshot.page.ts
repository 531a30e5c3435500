import {Document as AlfaDocument, Node as AlfaNode, Attribute, Shadow} from '@siteimprove/alfa-dom';
import {Page} from '@siteimprove/alfa-web';
import {Native} from '@siteimprove/alfa-web/native';
import {memoize} from '../../dom/memoize.page.js';
import {withOverrides} from '../../dom/override.page.js';
import {isReadable} from '../../dom/styles.page.js';
import {allRoots} from '../../dom/walk.page.js';
import {hideWhatAlfaRejects, isKnownNode} from './patches/input.page.js';

export interface AlfaSnapshot {
  page: Page;
  /** The live node for each of Alfa's; an attribute gives its element. */
  liveNodeOf(copy: unknown): Node | null | undefined;
}

export async function takeSnapshot(): Promise<AlfaSnapshot> {
  return withOverrides(hideWhatAlfaRejects(window), async () => {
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

/** Alfa's tree mirrors `childNodes`. Its own paths restart at each shadow root and frame. */
function liveNodeFinder(): AlfaSnapshot['liveNodeOf'] {
  const liveChildrenOf = memoize((parent: AlfaNode) => {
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
