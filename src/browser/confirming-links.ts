// The links that ask for confirmation in a listener, of which their markup shows nothing.
import type {CDPSession} from 'playwright';
import type {Tab} from './session/session.js';

const asks = /\bconfirm\w*\s*\(/i;
/** How a listener further up the tree picks its links. */
const delegation = /\.(?:closest|matches)\(\s*(['"`])(.+?)\1\s*\)/g;
const mostListeners = 500;
const objectGroup = 'confirming-links';

/** Called on the listener's node. */
const linksOfListener = `function (selectors) {
  const picked = selectors.flatMap(selector => [...this.querySelectorAll(selector)]);
  return [this, ...picked].flatMap(node => node.closest?.('a[href]')?.href ?? []);
}`;

/** jQuery adds one listener of its own, and keeps the page's in a list. */
const linksOfJQuery = `[document, document.body, ...document.links].flatMap(node =>
  (globalThis.jQuery?._data?.(node, 'events')?.click ?? [])
    .filter(({handler}) => ${asks}.test(String(handler)))
    .flatMap(({selector}) => (selector ? jQuery(node).find(selector).toArray() : node))
    .flatMap(one => one.closest?.('a[href]')?.href ?? []))`;

/** Their URLs, in the outermost document. Only Chromium tells of listeners. */
export async function confirmingLinks(tab: Tab): Promise<Set<unknown>> {
  const {protocol, document} = tab;
  const lists = await Promise.allSettled([
    document.evaluateInPageWorld(linksOfJQuery),
    protocol && tab.call('listeners', () => linksOfListeners(protocol)),
  ]);
  return new Set(lists.flatMap(list => (list.status === 'fulfilled' ? list.value : [])));
}

async function linksOfListeners(protocol: CDPSession): Promise<unknown[]> {
  // Without an object group, the browser gives no listener's source.
  const {result} = await protocol.send('Runtime.evaluate', {expression: 'document', objectGroup});
  const {listeners} = await protocol.send('DOMDebugger.getEventListeners', {
    objectId: result.objectId ?? '',
    depth: -1,
    pierce: true,
  });
  const asking = listeners
    .filter(({type, handler}) => type === 'click' && asks.test(handler?.description ?? ''))
    .slice(0, mostListeners);
  const found = await Promise.allSettled(
    asking.map(async ({backendNodeId, handler}) => {
      const {object} = await protocol.send('DOM.resolveNode', {backendNodeId, objectGroup});
      const picks = [...(handler?.description ?? '').matchAll(delegation)];
      const answer = await protocol.send('Runtime.callFunctionOn', {
        objectId: object.objectId,
        functionDeclaration: linksOfListener,
        // A listener that starts from every link tells them apart in some other way.
        arguments: [
          {value: picks.map(pick => pick[2]).filter(one => !/^a(\[href\])?$/.test(one ?? ''))},
        ],
        returnByValue: true,
      });
      return answer.result.value;
    }),
  );
  await protocol.send('Runtime.releaseObjectGroup', {objectGroup});
  return found.flatMap(one => (one.status === 'fulfilled' ? one.value : []));
}
