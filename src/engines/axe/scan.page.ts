import type Axe from 'axe-core';
import {locate} from '../../dom/locate.page.js';
import {allRoots} from '../../dom/walk.page.js';
import type {ElementRef} from '../../model/paths.js';
import {speedUpAxe, withoutSelectorIndex} from './patches/index.page.js';

export interface AxeRequest {
  runOnly: Axe.RunOnly;
  resultTypes: ('violations' | 'incomplete' | 'passes' | 'inapplicable')[];
  /** Markup and selectors, which only the native result needs, and which are costly. */
  withExcerpts: boolean;
  /** axe's context, as selectors; `null` for the whole document. */
  context: unknown;
  /** What the package's `gather-internals.js` found in the page's own world. */
  internals: unknown[];
}

export interface AxeFrame {
  pathID: string;
  context: unknown;
}

export interface AxeOutput {
  results: Axe.AxeResults;
  /** For each rule in `incomplete` and in `violations`, the element of each node. */
  elements: Record<'incomplete' | 'violations', ElementRef[][]>;
}

// Read once: outside an isolated world the page may bring an axe of its own.
const {axe} = globalThis as unknown as {axe: typeof Axe & Internals};

interface Internals {
  _audit: {noHtml: boolean};
  utils: {getElementSource(element: Element): string};
}

speedUpAxe(axe);

let options: Axe.RunOptions = {};
let ownPartial: Axe.PartialResult;
let excerpting = true;

/**
 * axe describes every node that it tested, passes too, and markup and a selector for each take most
 * of its time on a large page. These getters do that work only for the nodes that are reported.
 * The `xpath` field, which axe passes through untouched, carries our reference to the element.
 */
axe.utils.nodeSerializer.update({
  toSpec: node =>
    ({
      get source() {
        return excerpting ? axe.utils.getElementSource(node.element) : null;
      },
      nodeIndexes: node.nodeIndexes,
      get selector() {
        return excerpting ? node.selector : [':root'];
      },
      get ancestry() {
        return node.ancestry;
      },
      get xpath() {
        return [locate(node.element)];
      },
    }) as unknown as Axe.SerialDqElement,
} as Axe.CustomNodeSerializer);

function configure(request: AxeRequest): void {
  excerpting = request.withExcerpts;
  axe._audit.noHtml = true;
  // Where axe shares the page's world it reads the internals itself, and the list is empty.
  axe.externalAPIs({getElementInternals: async () => request.internals as never});
  options = {runOnly: request.runOnly, resultTypes: request.resultTypes, xpath: true};
  if (!excerpting) options.selectors = false;
  // These rules are for HTML text, and throw in an SVG or XML document, which cannot make a canvas.
  if (!(document.createElement('canvas') instanceof HTMLCanvasElement)) {
    const off = {enabled: false};
    options.rules = {'color-contrast': off, 'color-contrast-enhanced': off};
  }
}

/** The getters above need axe's tree, which it takes down at the end of a run. */
async function withTree<T>(work: () => T | Promise<T>): Promise<T> {
  axe._audit.noHtml = !excerpting;
  if (excerpting) axe.setup();
  try {
    return await work();
  } finally {
    axe.teardown();
  }
}

function framesIn(context: Axe.ElementContext): AxeFrame[] {
  // axe would build its whole tree to find none.
  if (!allRoots().some(root => root.querySelector('frame, iframe'))) return [];
  const frames = axe.utils.getFrameContexts(context).map(({frameSelector, frameContext}) => ({
    pathID: locate(axe.utils.shadowSelect(frameSelector)).pathID,
    context: frameContext,
  }));
  axe.teardown();
  return frames;
}

/** Only one rule, an experimental one, reads the style sheets that axe would fetch and parse. */
function preloadFor({values}: Axe.RunOnly): Axe.PreloadOptions | true {
  const readsSheets = values.includes('experimental') || values.includes('css-orientation-lock');
  return readsSheets || {assets: ['media']};
}

function takeElements(rules: Axe.Result[]): ElementRef[][] {
  return rules.map(rule => rule.nodes.map(node => node.xpath?.at(-1) as unknown as ElementRef));
}

/** axe runs in each frame, and the outermost then combines the partial results. */
export default {
  /** Tests this document, and names the frames in it that axe wants tested. */
  async scan(request: AxeRequest): Promise<AxeFrame[]> {
    configure(request);
    const context = (request.context ?? document) as Axe.ElementContext;
    const frames = framesIn(context);
    const preload = preloadFor(request.runOnly);
    ownPartial = await withoutSelectorIndex(axe, () =>
      axe.runPartial(context, {...options, preload}),
    );
    return frames;
  },

  partialResult: (): Promise<unknown> => withTree(() => JSON.parse(JSON.stringify(ownPartial))),

  /** Takes the frames' partial results depth first, `null` for one that could not be tested. */
  finish: (partials: unknown[]): Promise<AxeOutput> =>
    withTree(async () => {
      // Only the native result names the rules that found nothing.
      if (!excerpting && partials.length === 0)
        ownPartial.results = ownPartial.results.filter(
          rule => Reflect.get(rule, 'nodes').length > 0,
        );
      const found = await axe.finishRun([ownPartial, ...(partials as Axe.PartialResults)], options);
      const elements = {
        incomplete: takeElements(found.incomplete),
        violations: takeElements(found.violations),
      };
      const text = JSON.stringify(found, (key, value) => (key === 'xpath' ? undefined : value));
      return {results: JSON.parse(text), elements};
    }),
};
