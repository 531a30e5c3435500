// Each engine runs in a world of its own, while the element index that names elements lives in the core
// script's. The DOM is all that they share, so the question and its answer travel as events.
import type {ElementRef} from '../model/paths.js';

/** An event name that pages cannot guess. The wrapper of every page script defines it. */
declare const pageChannel: string;

const unidentified: ElementRef = {pathID: '/html'};
let answer: ((element: Element) => ElementRef) | undefined;

/** The indexed path of a node's element, in this document or a same-origin frame. */
export function locate(node: Node | null | undefined): ElementRef {
  const element = elementOf(node);
  const view = element?.ownerDocument.defaultView;
  if (!element || !view) return unidentified;
  let found: ElementRef | undefined;
  const receive = (event: Event): void => {
    found = JSON.parse((event as CustomEvent<string>).detail);
  };
  view.addEventListener(`${pageChannel}-answer`, receive);
  // The page may have removed the element since the engine saw it, and no event rises from there.
  if (element.isConnected) element.dispatchEvent(new Event(pageChannel, {composed: true}));
  else view.dispatchEvent(new FocusEvent(pageChannel, {relatedTarget: element}));
  view.removeEventListener(`${pageChannel}-answer`, receive);
  return found ?? locate(view.frameElement);
}

/** Makes this script the one that answers `locate`, and that is told when an engine starts. */
export function answerLocate(identify: (element: Element) => ElementRef, onScan: () => void): void {
  addEventListener(`${pageChannel}-scan`, onScan);
  answer = identify;
  addEventListener(pageChannel, respond, true);
}

function respond(event: Event): void {
  const detail = JSON.stringify(
    answer?.(((event as FocusEvent).relatedTarget ?? event.composedPath()[0]) as Element),
  );
  dispatchEvent(new CustomEvent(`${pageChannel}-answer`, {detail}));
}

// Nodes of other frames belong to other realms, so `instanceof` cannot tell their kinds.
function elementOf(node: Node | null | undefined): Element | null {
  switch (node?.nodeType) {
    case Node.ELEMENT_NODE:
      return node as Element;
    case Node.DOCUMENT_NODE:
      return (node as Document).documentElement;
    case Node.DOCUMENT_FRAGMENT_NODE:
      return (node as ShadowRoot).host;
    case Node.ATTRIBUTE_NODE:
      return (node as Attr).ownerElement;
    default:
      return node ? elementOf(node.parentNode) : null;
  }
}
