import type {Box} from '../../model/boxes.js';
import type {Colour} from '../../model/colour.js';
import type {ElementRef} from '../../model/paths.js';
import type {Point} from '../output.page.js';

/** The contrast ratios that text needs. */
export interface ContrastGoal {
  normal: number;
  large: number;
}

export interface TextRequest {
  goal: ContrastGoal;
  /** The paths of elements to list even if their styles show them to be right. */
  wanted: string[] | 'all';
  /** Where a frame's viewport lies on the outermost page. */
  origin: Point | undefined;
}

/** An element's own text. */
export interface TextSample {
  element: ElementRef;
  needed: number;
  /** The ratio that its styles give, if it lies on plain colours. */
  computed: number | undefined;
  /** Its colour, unless opacity or a filter changes that. */
  ink: Colour | undefined;
  /** Its lines on the page. There are none if no picture can show it as it is. */
  lines: Box[];
  /** It may be a symbol or a logo, or be read by its outline. */
  isDoubtful: boolean;
  /** It runs on in its parent's line, in the same colours. */
  isInherited: boolean;
}

/** No veil leaves this colour as it is, as a dark one does black. */
export const dye: Colour = [200, 40, 160, 1];

/** `bare` takes the letters away. `inked` fills their boxes: with dye, or if a filter changes their colour, with that. `plain` only watches them. */
export type TextPaint = 'bare' | 'inked' | 'plain';

export interface ContrastApi {
  /** Positions refer to the samples of the latest call. `exempt` is among the wanted. */
  findTexts(request: TextRequest): {samples: TextSample[]; exempt: ElementRef[]};
  /** The box of each letter and digit. */
  glyphsOf(positions: number[]): Box[][];
  /** Changes neither the DOM nor the layout. Says whether the browser can do it. */
  paint(positions: number[], how: TextPaint): boolean;
  unpaint(): void;
  /** Those that have vanished, moved or changed colour, so that their pictures say nothing. */
  unsteadyAmong(positions: number[]): number[];
}
