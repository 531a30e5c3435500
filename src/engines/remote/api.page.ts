import type {ElementRef} from '../../model/paths.js';

/** For the engines that run outside the browser, and name elements in their own ways. */
export interface RemoteApi {
  /** The document's markup, cut into tags and texts. */
  serialize(): string[];
  /** The elements that these pieces belong to; `null` for a frame's root, head or title. */
  locatePieces(positions: number[]): (ElementRef | null)[];
  /** `null` for a selector that names no element. */
  locateSelectors(selectors: string[]): (ElementRef | null)[];
}
