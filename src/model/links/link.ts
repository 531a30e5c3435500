/** A link, with all that may tell what following it would do. */
export interface Link {
  href: string;
  /** Its text, and then its other names, such as `title`, `aria-label` and `alt`. */
  labels: string[];
  /** It shows no letter or digit. */
  isIcon: boolean;
  /** Its classes, and the classes and file names of its icons. */
  looks: string;
  /** What its attributes, or those around it, say that a click does. `handler` can veto the click. */
  sign?: 'method' | 'confirmation' | 'handler' | undefined;
  rel: string;
  isHeading: boolean;
  /** The values in its URL that the page also keeps in a hidden field or a cookie. */
  echoes?: string[];
  /** The values in its URL that are random, and seem to be no id. */
  suspects?: string[];
}

export interface DocumentLinks {
  links: Link[];
  /** Hidden fields, and `meta` elements and attributes that hold a token. */
  fields: [name: string, value: string][];
}
