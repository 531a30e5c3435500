import {answerLocate} from '../../dom/locate.page.js';
import {startTagOf} from '../../dom/markup.page.js';
import {openDetails} from '../../dom/styles.page.js';
import {allElements, allRoots, indexPaths} from '../../dom/walk.page.js';
import type {ElementRef} from '../../model/paths.js';
import type {ElementIndex, FrameSlot, IndexRequest} from './api.page.js';
import {clobberedNames} from './clobbering.page.js';
import {describeElements, isRendered, type Offset} from './describe.page.js';

type FrameElement = HTMLIFrameElement | HTMLFrameElement;

interface IndexedElements {
  request: IndexRequest;
  paths: Map<Element, string>;
  frames: FrameElement[];
  newcomers: WeakMap<Element, ElementRef>;
  byPath?: Map<string, Element>;
}

const ownId = crypto.getRandomValues(new Uint32Array(2)).join('-');
let latest: IndexedElements | undefined;
/** The element index by whose paths engines name elements. */
let citable: IndexedElements | undefined;

export function indexElements(request: IndexRequest): ElementIndex {
  const elements = allElements();
  // An oversized page is only counted, so that it can be refused quickly.
  const indexed = elements.length > request.maxElements ? [] : elements;
  const paths = indexPaths(request.prefix, indexed);
  const roots = allRoots(indexed);
  const frames = indexed.filter(isFrame);
  const pathOf = (element: Element): string => paths.get(element) ?? '';
  latest = {request, paths, frames, newcomers: new WeakMap()};
  if (request.purpose !== 'inspect') citable = latest;
  answerLocate(identify, noteNewcomers);
  const describing = request.purpose === 'catalog';

  const closeDetails = describing ? openDetails(roots) : undefined;
  try {
    return {
      documentId: ownId,
      url: document.URL,
      elementCount: elements.length,
      hasCustomElements: indexed.some(element => element.tagName.includes('-')),
      shadowHosts: indexed.filter(element => element.shadowRoot).map(pathOf),
      clobbered: clobberedNames(roots),
      frames: frames.map(frame => slotOf(frame, pathOf(frame))),
      ...(describing ? describeElements(paths, pageOffset()) : {rows: [], texts: []}),
      matches: request.selectors.map(
        selector => selectEverywhere(selector, roots)?.map(pathOf) ?? null,
      ),
    };
  } finally {
    closeDetails?.();
  }
}

export function documentId(): string {
  return ownId;
}

/** The element behind a `FrameSlot`. */
export function frameElement(position: number): FrameElement | undefined {
  return latest?.frames[position];
}

export function indexedPath(element: Element): string {
  return latest?.paths.get(element) ?? '/html';
}

export function indexedElement(pathID: string, indexed = latest): Element | undefined {
  if (!indexed) return undefined;
  indexed.byPath ??= new Map([...indexed.paths].map(([element, path]) => [path, element]));
  return indexed.byPath.get(pathID);
}

export function pageOffset(): Offset {
  return latest?.request.origin ?? [scrollX, scrollY];
}

/** Names an element by where it was at the element index, however the page has shifted since. */
function identify(element: Element): ElementRef {
  const pathID = citable?.paths.get(element);
  if (pathID) return {pathID};
  if (element.isConnected && !citable?.newcomers.has(element)) noteNewcomers();
  return citable?.newcomers.get(element) ?? {pathID: '/html'};
}

/** Names the elements that have appeared since the element index, while they are still in the page. */
function noteNewcomers(): void {
  if (!citable) return;
  const {paths, newcomers, request} = citable;
  const elements = allElements();
  if (elements.every(element => paths.has(element) || newcomers.has(element))) return;
  for (const [element, pathID] of indexPaths(request.prefix, elements)) {
    if (paths.has(element)) continue;
    const predecessor = indexedElement(pathID, citable);
    const redrawn =
      predecessor && !predecessor.isConnected && startTagOf(predecessor) === startTagOf(element);
    newcomers.set(element, redrawn ? {pathID} : {pathID, late: true});
  }
}

function isFrame(element: Element): element is FrameElement {
  return element instanceof HTMLIFrameElement || element instanceof HTMLFrameElement;
}

function slotOf(frame: FrameElement, pathID: string): FrameSlot {
  const rect = frame.getBoundingClientRect();
  const {paddingLeft, paddingTop} = getComputedStyle(frame);
  const [x, y] = pageOffset();
  const loadsAddress = !frame.hasAttribute('srcdoc') && !/^(about|javascript):/.test(frame.src);
  return {
    pathID,
    src: loadsAddress && frame.getAttribute('src') ? frame.src : '',
    rendered: isRendered(frame) && frame.clientWidth > 0 && frame.clientHeight > 0,
    sameOrigin: frame.contentDocument !== null,
    origin: [
      x + rect.x + frame.clientLeft + (Number.parseFloat(paddingLeft) || 0),
      y + rect.y + frame.clientTop + (Number.parseFloat(paddingTop) || 0),
    ],
  };
}

function selectEverywhere(selector: string, roots: ParentNode[]): Element[] | undefined {
  try {
    return roots.flatMap(root => [...root.querySelectorAll(selector)]);
  } catch {
    return undefined;
  }
}
