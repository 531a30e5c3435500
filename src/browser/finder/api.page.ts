/** Keeps the candidates whose text contains `which`, and picks number `index`. */
export interface ElementQuery {
  css: string;
  which: string;
  index: number;
}

/** Together the two fields tell whether two answers are about the same element. */
export interface ElementSerial {
  documentId: number;
  serial: number;
}

export interface ElementDetails extends ElementSerial {
  /** In upper case. */
  tagName: string;
  /** Its labels and own text, with whitespace collapsed. */
  text: string;
  attributes: Record<string, string>;
  /** The origin of its document, which in a frame is not the page's. */
  origin: string;
  disabled: boolean;
  checked: boolean;
  hasValue: boolean;
  /** It shows dots in place of what is typed. */
  masked: boolean;
  options: {text: string; value: string; label: string}[];
}

export interface FocusedElement extends ElementSerial {
  /** The browser gives it several stops of its own, as in a date field or a video's controls. */
  hasParts: boolean;
  tagName: string;
  text: string;
}

/** Questions about the element that a locator names, or about the document around it. */
export interface FinderApi {
  details(): ElementDetails;
  candidateTexts(css: string): string[];
  /** `body` when focus has left the page; `null` when there is no active element. */
  focused(): FocusedElement | 'body' | null;
  renderedText(): string;
}

export type FinderRequest =
  {find: ElementQuery | 'focused'} | {ask: keyof FinderApi; args: unknown[]};
