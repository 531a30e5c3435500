/** Something that stands in for content that has yet to come. */
export interface Placeholder {
  /** `motion` is any other endless animation, and a `possible notice` may be a line of content. */
  kind: 'busy region' | 'skeleton' | 'spinner' | 'loading notice' | 'possible notice' | 'motion';
  /** Equal for placeholders that look alike. */
  appearance: string;
  /** How much of the viewport the empty space around it takes, from 0 to 1. 0 if that is counted already. */
  share: number;
  /** Since it was first seen. */
  shownMs: number;
}

/** What a page shows inside its banner, menus and footer. Reading stops once that is plenty. */
export interface Outline {
  title: string;
  headings: string[];
  /** How many of them come before the first line. */
  leadingHeadings: number;
  /** Each run of text that is no heading, label or short link. */
  lines: string[];
  /** How much content there is, in characters of Latin text. Images and fields count too. */
  weight: number;
  /** Form fields, but for a search box. */
  fields: number;
  /** Images, frames, players and canvases that are larger than an icon. */
  media: number;
  links: number;
  /** Empty containers, such as a script would fill. */
  vacancies: number;
  hasEmptyList: boolean;
  /** A progress bar with a value. */
  hasMeter: boolean;
  hasAlert: boolean;
  hasCode: boolean;
  /** It holds text that does not show, as the other views of a single-page app. */
  hasHiddenText: boolean;
  placeholders: Placeholder[];
  /** A script or a refresh could still change the page. */
  mayChange: boolean;
  blank: boolean;
  /** The framework whose error screen shows. */
  errorScreen: string | null;
  /** A widget shows that tells people from robots. */
  hasChallenge: boolean;
}

/** The landmarks that a site repeats around each page's own content. */
export const surroundingRoles = ['banner', 'navigation', 'contentinfo', 'complementary', 'search'];

/** Steps of `Outline.weight`. */
export const weights = {
  /** A line or so, as under the heading of an app's shell. */
  scant: 100,
  /** A few sentences. */
  small: 300,
  /** More than an error page has to say. */
  full: 600,
  /** Where reading stops. */
  plenty: 1500,
};

/** A character of Chinese, Japanese or Korean says about as much as three letters. */
export function weightOf(text: string): number {
  return text.length + 2 * (text.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0);
}
