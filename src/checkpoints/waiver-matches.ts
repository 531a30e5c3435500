import type {IndexedPage} from '../browser/indexed-page.js';
import {unique} from '../model/collections.js';
import type {Waiver} from '../model/job/quality.js';
import {parentPath} from '../model/paths.js';

/** A selector's parts are matched apart, since CSS cannot cross into a shadow root or a frame. */
function selectorPartsOf({selector}: Waiver): string[] {
  return selector?.split('>>>').map(part => part.trim()) ?? [];
}

/** The CSS selectors that an element index must match for a job's waivers. */
export function waiverSelectors(waivers: Waiver[]): string[] {
  return unique(waivers.flatMap(selectorPartsOf));
}

export interface WaiverMatches {
  /** The positions of the waivers whose selector matches this element or an ancestor. */
  covering(pathID: string): number[];
  invalidSelectors: string[];
}

export function matchWaivers(waivers: Waiver[], page: IndexedPage): WaiverMatches {
  const selectors = waiverSelectors(waivers);
  const matched = new Map(
    selectors.map((selector, position) => [
      selector,
      new Set(page.documents.flatMap(({index}) => index.matches[position] ?? [])),
    ]),
  );
  const matchesChain = (parts: string[], pathID: string): boolean => {
    if (!matched.get(parts.at(-1) ?? '')?.has(pathID)) return false;
    const host = pathID.slice(0, Math.max(pathID.lastIndexOf('/#'), 0));
    return parts.length === 1 || matchesChain(parts.slice(0, -1), host);
  };
  const chains = waivers.map(selectorPartsOf);
  return {
    covering(pathID) {
      const lineage: string[] = [];
      for (let path = pathID; path; path = parentPath(path)) lineage.push(path);
      return chains.flatMap((parts, position) =>
        lineage.some(path => matchesChain(parts, path)) ? position : [],
      );
    },
    invalidSelectors: selectors.filter(
      (_, position) => page.documents[0].index.matches[position] === null,
    ),
  };
}
