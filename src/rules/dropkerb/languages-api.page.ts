import type {ElementRef} from '../../model/paths.js';

/** An element whose `lang` applies to the page, or to some text. */
export interface Passage {
  element: ElementRef;
  /** The primary subtag of the element's `lang`. */
  language: string;
  isPage: boolean;
  /** Without program code, which is in no human language. */
  prose: string;
}

export interface LanguagesApi {
  passages(): Passage[];
}
