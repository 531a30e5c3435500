import type {Box} from '../model/boxes.js';

/** Where the chosen element is drawn. */
export interface Placement {
  /** Absent if its ancestors hide all of it. */
  box: Box | undefined;
  /** Its ancestors, or the page's edges, hide a part of it. */
  cut: boolean;
}

/** The part of an app shell that scrolls in the page's place. */
export interface MainPanel {
  box: Box;
  /** How far it scrolls. */
  range: number;
  /** It may draw its content only as that is scrolled to. */
  isVirtual: boolean;
}

/** What an image of the document would lack. */
export interface Lacks {
  /** The addresses of images that are still loading. */
  images: string[];
  /** The families of fonts that failed or are still loading. */
  fonts: string[];
  /** How many images a script would load if they were scrolled to. */
  placeholders: number;
  /** How many frames of other origins are out of view. */
  distantFrames: number;
}

/** Makes a document look the same in every capture. `release` undoes all of it. */
export interface VisualApi {
  /** Starts loading what waits to come into view, and says how many elements that was. */
  wake(): number;
  lacks(): Lacks;
  /** Stops the animations that have not been stopped yet. */
  freeze(): Promise<void>;
  /** Gives the name of an event. The element on which it is next dispatched is the chosen one. */
  awaitChoice(): string;
  placeChoice(): Promise<Placement>;
  /** Looks in the whole page, or in the chosen element. An ordinary page has none. */
  holdMainPanel(within: 'page' | 'choice'): MainPanel | undefined;
  scrollMainPanel(offset: number): Promise<void>;
  /** A selector of the smallest element around a region of the page. */
  selectorAround(region: Box): string | undefined;
  release(): Promise<void>;
}
