import type {AxeResults, RunOnly} from 'axe-core';
import type {ElementRef} from '../../model/paths.js';

export interface AxeRequest {
  runOnly: RunOnly;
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

/** axe runs in each frame, and the outermost then combines the partial results. */
export interface AxeApi {
  /** Tests this document, and names the frames in it that axe wants tested. */
  scan(request: AxeRequest): Promise<AxeFrame[]>;
  partialResult(): unknown;
  /** Takes the frames' partial results depth first, `null` for one that could not be tested. */
  finish(partials: unknown[]): Promise<AxeOutput>;
}

export interface AxeOutput {
  results: AxeResults;
  /** For each rule in `incomplete` and in `violations`, the element of each node. */
  elements: Record<'incomplete' | 'violations', ElementRef[][]>;
}
