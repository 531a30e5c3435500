/** One occurrence of a finding that is grouped across pages: the one at the finding's `url`. */
export interface Example {
  /** A position in `pages`. */
  page: number;
  /** The name of its checkpoint. */
  place: string;
  startTag: string;
  text: string;
  /** `path` is relative to the run's folder. */
  spot: {picture: Area & {path: string}; box: Area} | NoPicture;
}

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Why an element has no picture. */
export type NoPicture = 'no-element' | 'not-rendered' | 'outside' | 'not-taken';
