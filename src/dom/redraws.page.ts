// Live pages draw their parts anew while a rule waits. Code that keeps a node beyond the running
// script notes its place, and afterwards asks for the node that stands there.
import {groupBy} from '../model/collections.js';

interface Place {
  parent: ParentNode;
  /** Among the parent's children of its name. */
  position: number;
  /** None of these is the successor of another. */
  siblings: Set<Element>;
}

const places = new WeakMap<Element, Place>();

/** Notes where elements are, for `present`. */
export function notePlaces<Elements extends Iterable<Element>>(elements: Elements): Elements {
  const noted = new Set<ParentNode>();
  for (const element of elements) {
    let parent = element.isConnected ? element.parentNode : null;
    while (parent && !noted.has(parent)) {
      noted.add(parent);
      const siblings = new Set(parent.children);
      for (const namesakes of groupBy(siblings, ({localName}) => localName).values()) {
        for (const [position, one] of namesakes.entries())
          places.set(one, {parent, position, siblings});
      }
      parent = parent instanceof ShadowRoot ? parent.host : parent.parentNode;
    }
  }
  return elements;
}

/** The element, or the one that the page has drawn in its place; nothing if it has vanished. */
export function present<Kind extends Element>(element: Kind | undefined): Kind | undefined {
  if (!element || element.isConnected) return element;
  const place = places.get(element);
  if (!place) return undefined;
  const namesakes = [...(presentParent(place.parent)?.children ?? [])].filter(
    ({localName}) => localName === element.localName,
  );
  const successor = element.id
    ? namesakes.find(({id}) => id === element.id)
    : namesakes[place.position];
  return successor && !place.siblings.has(successor) && areAlike(element, successor)
    ? (successor as Kind)
    : undefined;
}

/** Those of the elements that are still there, as they now are. */
export function allPresent<Kind extends Element>(elements: Iterable<Kind>): Kind[] {
  return [...elements].flatMap(element => present(element) ?? []);
}

/** Calls a function after each change to nodes, before that is painted, until the result is called. */
export function onRedraw(roots: Iterable<Node>, listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  for (const root of roots)
    observer.observe(root, {subtree: true, childList: true, characterData: true});
  return () => observer.disconnect();
}

function presentParent(parent: ParentNode): ParentNode | null | undefined {
  if (parent instanceof ShadowRoot) return present(parent.host)?.shadowRoot;
  return parent instanceof Element ? present(parent) : parent;
}

/** Classes also tell states, so one in common is enough. */
function areAlike(one: Element, other: Element): boolean {
  const classes = [...one.classList];
  return (
    ['id', 'role', 'type'].every(name => one.getAttribute(name) === other.getAttribute(name)) &&
    (classes.length * other.classList.length === 0 ||
      classes.some(name => other.classList.contains(name)))
  );
}
