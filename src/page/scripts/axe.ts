import type Axe from 'axe-core';
import type {AxeApi, AxeOutput, AxeRequest} from '../../model/page/axe-api.js';
import type {ElementRef} from '../../model/page/core-api.js';
import {locate} from '../dom/locate.js';

// Read once: outside an isolated world the page may bring an axe of its own.
const {axe} = globalThis as unknown as {axe: typeof Axe};

let options: Axe.RunOptions = {};
let ownPartial: Axe.PartialResult;
let excerpting = true;

/**
 * axe describes every node that it tested, passes too, and a unique selector for each takes most
 * of its time on a large page. These getters do that work only for the nodes that are reported.
 * The `xpath` field, which axe passes through untouched, carries our reference to the element.
 */
axe.utils.nodeSerializer.update({
  toSpec: node =>
    ({
      source: node.source,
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
  if (request.withExcerpts && !excerpting) axe.reset();
  excerpting = request.withExcerpts;
  if (!excerpting) axe.configure({noHtml: true});
  // Where axe shares the page's world it reads the internals itself, and the list is empty.
  axe.externalAPIs({getElementInternals: async () => request.internals as never});
  options = {runOnly: request.runOnly, resultTypes: request.resultTypes, xpath: true};
}

/** The getters above need axe's tree, which it takes down at the end of a run. */
async function withTree<T>(work: () => T | Promise<T>): Promise<T> {
  if (excerpting) axe.setup();
  try {
    return await work();
  } finally {
    axe.teardown();
  }
}

function takeElements(rules: Axe.Result[]): ElementRef[][] {
  return rules.map(rule => rule.nodes.map(node => node.xpath?.at(-1) as unknown as ElementRef));
}

export default {
  async scan(request) {
    configure(request);
    const context = (request.context ?? document) as Axe.ElementContext;
    const frames = axe.utils.getFrameContexts(context).map(({frameSelector, frameContext}) => ({
      pathID: locate(axe.utils.shadowSelect(frameSelector)).pathID,
      context: frameContext,
    }));
    axe.teardown();
    ownPartial = await axe.runPartial(context, {...options});
    return frames;
  },

  partialResult: () => withTree(() => JSON.parse(JSON.stringify(ownPartial))),

  finish: partials =>
    withTree(async (): Promise<AxeOutput> => {
      const found = await axe.finishRun([ownPartial, ...(partials as Axe.PartialResults)], options);
      const elements = {
        incomplete: takeElements(found.incomplete),
        violations: takeElements(found.violations),
      };
      const text = JSON.stringify(found, (key, value) => (key === 'xpath' ? undefined : value));
      return {results: JSON.parse(text), elements};
    }),
} satisfies AxeApi;
