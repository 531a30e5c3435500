import {
  type IndexedDocument,
  type IndexedPage,
  shownDocuments,
  unseenFrame,
} from '../browser/indexed-page.js';
import type {Unseen} from '../model/report/results.js';

export interface Scans<Result> {
  results: Result[];
  /** Frames whose scan failed. */
  unseen: Unseen[];
}

/** The documents to give an engine that enters same-origin frames by itself. */
export function originRoots(page: IndexedPage): IndexedDocument[] {
  return shownDocuments(page).filter(({frame}) => !frame?.sameOrigin);
}

/** Scans documents in turn. A frame that goes away, as adverts do, costs only itself. */
export async function scanEach<Result>(
  documents: IndexedDocument[],
  signal: AbortSignal,
  scan: (part: IndexedDocument) => Promise<Result>,
): Promise<Scans<Result>> {
  const scans: Scans<Result> = {results: [], unseen: []};
  for (const part of documents) {
    try {
      scans.results.push(await scan(part));
    } catch (error) {
      if (!part.frame || signal.aborted) throw error;
      scans.unseen.push(unseenFrame(part.frame, error));
    }
  }
  return scans;
}

/** The page's frames, for an engine that sees little or nothing inside them. */
export function unseenFrames(page: IndexedPage, reason: string): Unseen[] {
  return shownDocuments(page).flatMap(({frame}) => (frame ? {pathID: frame.pathID, reason} : []));
}

/** The page's shadow hosts, for an engine that sees little or nothing inside them. */
export function unseenShadowTrees(page: IndexedPage, reason: string): Unseen[] {
  return shownDocuments(page).flatMap(({index}) =>
    index.shadowHosts.map(pathID => ({pathID, reason})),
  );
}
