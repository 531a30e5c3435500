// The in-page halves of the `dropkerb` rules that Node conducts. A `may…` or `has…` call only
// reads, and is false if its rule can find nothing. Positions refer to what was last found.

import type {Box} from '../../model/boxes.js';
import type {ElementRef} from '../../model/paths.js';
import type {RuleOutput} from '../output.page.js';

/** For the rules that change the window's size or the text's spacing. */
export interface LayoutApi {
  mayTurn(): boolean;
  noteAngles(): void;
  /** Finds what has made a quarter turn since the angles were noted. */
  judgeAngles(): RuleOutput;

  mayClip(): boolean;
  judgeClipping(): Promise<RuleOutput>;
  judgeSpacing(): RuleOutput;

  mayOverflow(): boolean;
  judgeReflow(): Promise<RuleOutput>;
}

export interface TabStop {
  element: ElementRef;
  /** The same for stops whose markup, and whose styles with and without focus, are alike. */
  kind: string;
  /** Focus changes its own styles. */
  restyles: boolean;
}

/** Where the focus came to rest after a key. */
export interface FocusSpot {
  element: ElementRef;
  /** It is out of the page, or on an element from which Tab is known to lead out. */
  isFree: boolean;
  /** It was out of the page, and a script took it back. */
  wasRecalled: boolean;
  /** Tab moves among its parts, as in a date field. */
  hasParts: boolean;
  /** It is in a dialog that asks for input, and may close once it has that. */
  isInForm: boolean;
}

/** A result that may have run out of time. */
export type Timed<Result> = Result & {leftOut: number};

/** For the rules that move the focus. */
export interface KeyboardApi {
  hasTabStops(): boolean;
  /** Those that keep the focus, but for text fields, whose caret shows it. */
  findTabStops(ms: number): Timed<{stops: TabStop[]}>;
  /** Brings a stop into view without focus, and gives the part of the viewport around it. */
  aimAtStop(stop: number): Box | undefined;
  /** Says whether the focus stays. */
  focusStop(stop: number): Promise<boolean>;
  /** A mark may be missed because it is covered, or made by a script. */
  blurStop(stop: number): {wasFocused: boolean; mayBeMissed: boolean};
  /** Whether text in a box, or in the viewport, has changed by itself since the stop was aimed at. */
  wasRewritten(box?: Box): boolean;

  hasHiddenStops(): boolean;
  judgeHiddenStops(ms: number): Promise<Timed<RuleOutput>>;

  mayTrap(): boolean;
  /** Puts a tab stop before and after the page, which stand for the browser's own controls. */
  fence(): void;
  unfence(): void;
  /** Focuses the next element whose scripts interfere with Tab, if there is one. */
  nextSuspect(ms: number): Promise<Timed<{found: boolean}>>;
  focusSpot(patienceMs: number): Promise<FocusSpot>;
  /** Takes the spots since the latest suspect for free. */
  acquit(): void;
  /** The keys that the page's text mentions, as Playwright names them. */
  advisedKeys(): string[];
}

export interface ImagesApi {
  /** What is left out includes the images that could not be read. */
  judgeImages(ms: number): Promise<Timed<RuleOutput>>;
}

/** For the rules that look for a control by trying the page's. `ms` bounds the search. */
export interface ControlsApi {
  hasScripts(): boolean;
  judgeShortcuts(ms: number): Promise<RuleOutput>;
  judgeDeviceMotion(ms: number): Promise<RuleOutput>;

  mayUpdate(): Promise<boolean>;
  judgeUpdates(ms: number): Promise<RuleOutput>;

  mayAnimate(): boolean;
  judgeAnimations(ms: number): Promise<RuleOutput>;

  mayPlay(): boolean;
  judgeSounds(ms: number): Promise<RuleOutput>;

  /** Other pages of the origin, those of its navigation first. */
  linkedPages(): string[];
  /** Requests a page, and gives the marks by which its content is known. */
  marksOfPage(url: string): Promise<string[] | undefined>;
  /** `others` has the marks of each linked page. */
  judgeBypass(others: string[][], ms: number): Promise<RuleOutput>;
}
