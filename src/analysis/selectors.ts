import {getOrInsert} from '../model/collections.js';
import {isWithin} from '../model/paths.js';
import {classesOf, type TreeElement} from './element-tree.js';
import {isHandWritten, isLastingClass} from './stable-names.js';

/** A simple selector that matches an element, and the nearest others that it also matches. */
interface SimpleSelector {
  css: string;
  element: TreeElement;
  /** It will outlast a new build and a change of state. */
  lasts: () => boolean;
  previous?: SimpleSelector | undefined;
  next?: SimpleSelector;
}

const namingAttributes = ['name', 'for', 'data-testid', 'type', 'role', 'href', 'src'];

/** Returns a function that gives a short CSS selector matching one element of the page alone. */
export function selectorMaker(elements: TreeElement[]): (element: TreeElement) => string {
  const names = indexNames(elements);
  const uniqueName = (element: TreeElement, within?: TreeElement): string | undefined =>
    names.get(element)?.find(name => isAlone(name, within) && name.lasts())?.css;

  /** The nearest ancestor in the element's own tree that has a name to itself. */
  const anchorOf = (element: TreeElement): TreeElement | undefined => {
    let at = parentInTree(element);
    while (at && uniqueName(at) === undefined) at = parentInTree(at);
    return at;
  };

  const inOwnTree = (element: TreeElement): string => {
    const anchor = anchorOf(element);
    const steps: string[] = [];
    for (let at: TreeElement | undefined = element; at; at = parentInTree(at)) {
      const name = uniqueName(at);
      if (name !== undefined) return [name, ...steps].join(' > ');
      const inner = anchor && uniqueName(at, anchor);
      if (anchor && inner) return [`${uniqueName(anchor)} ${inner}`, ...steps].join(' > ');
      const parent = parentInTree(at);
      if (!parent && at.tag === 'html') return [':root', ...steps].join(' > ');
      steps.unshift((parent && uniqueName(at, parent)) ?? positionOf(at));
    }
    return [':host', ...steps].join(' > ');
  };

  const selectorOf = (element: TreeElement): string =>
    element.host ? `${selectorOf(element.host)} >>> ${inOwnTree(element)}` : inOwnTree(element);
  return selectorOf;
}

function parentInTree({parent, host}: TreeElement): TreeElement | undefined {
  return parent === host ? undefined : parent;
}

/** A subtree is a run in document order, so only a name's two neighbours need be looked at. */
function isAlone({previous, next}: SimpleSelector, within: TreeElement | undefined): boolean {
  return [previous, next].every(
    other => !other || (within && !isWithin(other.element.entry.pathID, within.entry.pathID)),
  );
}

function indexNames(elements: TreeElement[]): Map<TreeElement, SimpleSelector[]> {
  const latestByTree = new Map<TreeElement | undefined, Map<string, SimpleSelector>>();
  const names = new Map<TreeElement, SimpleSelector[]>();
  for (const element of elements) {
    const latest = getOrInsert(latestByTree, element.host, () => new Map<string, SimpleSelector>());
    const own = namesOf(element);
    for (const name of own) {
      // In quirks mode, IDs and classes match in any letter case.
      const key = name.css.toLowerCase();
      name.previous = latest.get(key);
      if (name.previous) name.previous.next = name;
      latest.set(key, name);
    }
    names.set(element, own);
  }
  return names;
}

/** In order of preference. */
function namesOf(element: TreeElement): SimpleSelector[] {
  const {entry, attributes} = element;
  const type = typeOf(element);
  const names: SimpleSelector[] = [];
  const add = (css: string, lasts: () => boolean): void => {
    names.push({css, element, lasts});
  };
  if (entry.id !== '') add(`#${entry.id}`, () => isHandWritten(entry.id));
  add(type, () => true);
  for (const name of new Set(classesOf(element))) {
    add(`${type}.${name}`, () => isLastingClass(name));
  }
  for (const name of namingAttributes) {
    const value = attributes.get(name);
    if (value !== undefined) add(`${type}[${name}="${value}"]`, () => isReadable(name, value));
  }
  return names;
}

function isReadable(attribute: string, value: string): boolean {
  if (attribute !== 'href' && attribute !== 'src') return isHandWritten(value);
  return /^[\w./#-]{1,40}$/.test(value);
}

/** HTML elements have upper-case tag names; those of SVG keep their case, which CSS respects. */
function typeOf({entry: {tagName}, tag}: TreeElement): string {
  return (tagName === tagName.toUpperCase() ? tag : tagName).replace(/[^\w\P{ASCII}-]/gu, '\\$&');
}

function positionOf(element: TreeElement): string {
  const position = /\[(\d+)\]$/.exec(element.entry.pathID)?.[1] ?? '1';
  return `${typeOf(element)}:nth-of-type(${position})`;
}
