import type {View} from '../../dom/extent.page.js';
import type {Box} from '../../model/boxes.js';
import type {DocumentLinks} from '../../model/links/link.js';
import type {Outline} from '../../model/outline.js';

/** `text` is a position in `ElementIndex.texts`, since many elements share one. */
export type ElementRow = [
  pathID: string,
  tagName: string,
  id: string,
  startTag: string,
  text: number,
  box: Box | null,
];

export interface FrameSlot {
  pathID: string;
  /** The address that the frame was asked to load; `""` if a script or `srcdoc` fills it. */
  src: string;
  rendered: boolean;
  /** Scripts in this document can reach into the frame's. */
  sameOrigin: boolean;
  /** Where the frame's viewport lies on the outermost page. */
  origin: [x: number, y: number];
}

export interface IndexRequest {
  /** What comes before this document's paths; `""` for the outermost. */
  prefix: string;
  /** Where this frame's viewport lies on the outermost page; `null` for the outermost. */
  origin: [x: number, y: number] | null;
  maxElements: number;
  /**
   * - `inspect`: finds the frames, and changes nothing that engines rely on.
   * - `cite`: from now on, engines name elements by the paths that they have now.
   * - `catalog`: that, and `rows` and `matches` are filled.
   */
  purpose: 'inspect' | 'cite' | 'catalog';
  /** CSS selectors to match. */
  selectors: string[];
}

export interface ElementIndex {
  /** Tells this document from those that the frame shows before and after it. */
  documentId: string;
  url: string;
  elementCount: number;
  hasCustomElements: boolean;
  shadowHosts: string[];
  /** The properties of forms, or of the document, that elements hide by their names. */
  clobbered: string[];
  frames: FrameSlot[];
  rows: ElementRow[];
  texts: string[];
  /** For each selector, the paths that match it, or `null` if it is not valid CSS. */
  matches: (string[] | null)[];
}

export interface PageFacts {
  title: string;
  contentType: string;
  /** The HTML has been parsed to its end. */
  parsed: boolean;
  outline: Outline;
  /** The URLs of the style sheets for print or other screens, and the scripts that have an element. */
  files: {unusedSheets: string[]; scripts: {url: string; isAsync: boolean}[]};
  /** Where a `meta` refresh without delay should have sent the visitor. */
  forwardsTo: string | null;
  /** An XML document that the browser gave up on. */
  malformed: boolean;
  /** Of the first password field that shows: whether it is in a banner or sidebar, and the text around its form. */
  passwordForm: {isAside: boolean; otherTextLength: number} | null;
  hasModalDialog: boolean;
}

export interface QuietState {
  outline: Outline;
  /** How many lazy frames were told to load. */
  wokenFrames: number;
}

/** The script that every tested document gets. */
export interface CoreApi {
  /** Waits at least this long, and until fonts, finite animations and the DOM are at rest. */
  quiet(leastMs: number): Promise<QuietState>;
  /** All that the document holds and that decides how it is shown, unless some cannot be read. */
  renderingInputs(): string | undefined;
  /** Waits, for a bounded time, until no canvas changes. Rejects if one cannot be read. */
  stillCanvases(): Promise<void>;
  outline(): Outline;
  facts(): PageFacts;
  links(): DocumentLinks;
  /** Indexes the document's elements, so that engines can cite them. */
  indexElements(request: IndexRequest): ElementIndex;
  /** `ElementIndex.documentId`. */
  documentId(): string;
  /** The document's markup, then that of each open shadow root. */
  serialize(): string;
  /** Playwright's ARIA snapshot of the body, in YAML. */
  ariaSnapshot(browserName: string): string;
  /** Cancels the page's own navigations from now on. */
  holdNavigation(): void;
  /** Keeps a `meta` refresh that waits this long, or longer, from taking the page away. */
  holdRefresh(leastSeconds: number): void;
  sessionItems(): {origin: string; items: [string, string][]};
  scrollThrough(): Promise<void>;
  reveal(): void;
  /** Readies the page for a screenshot, without a change that its scripts could see. */
  pose(options: {openDetails: boolean}): void;
  unpose(): Promise<void>;
  view(): View;
  /** Every text node and field value, in order. `boxesOfTexts` takes positions in this list. */
  texts(): string[];
  boxesOfTexts(positions: number[]): Box[];
  boxesOfPaths(pathIDs: string[]): Box[];
}
