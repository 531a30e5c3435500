import {
  type IndexedDocument,
  type IndexedPage,
  shownDocuments,
} from '../../browser/indexed-page.js';
import type {Unseen} from '../../model/report/results.js';

/** The documents to give an engine that enters same-origin frames by itself. */
export function originRoots(page: IndexedPage): IndexedDocument[] {
  return shownDocuments(page).filter(({frame}) => !frame?.sameOrigin);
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
