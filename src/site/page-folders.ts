import {getOrInsert} from '../model/collections.js';
import {unnamed} from '../model/placeholder.js';
import {shortHash} from '../system/names.js';
import type {Redactor} from '../system/redactor.js';

/** Remembers each page's folder for one run of a site. */
export class PageFolders {
  /** Kept, since the redactor goes on learning. */
  readonly #folders = new Map<string, string>();
  /** How many pages have each redacted address. */
  readonly #namesakes = new Map<string, number>();

  constructor(private readonly redactor: Redactor) {}

  /** Readable, legal on every file system, and the same in every run whatever the page's tokens. */
  of(url: string): string {
    return getOrInsert(this.#folders, url, () => this.#name(url));
  }

  #name(url: string): string {
    const redactor = this.redactor;
    const shown = redactor.text(url);
    const number = shown === url ? 1 : (this.#namesakes.get(shown) ?? 0) + 1;
    if (shown !== url) this.#namesakes.set(shown, number);
    // Pages that differ only in a token must not share a report or a history.
    if (number > 1) {
      const tokens = redactor.valuesIn([url]).filter(({isToken}) => isToken);
      redactor.learn(tokens.map(token => ({...token, name: `${unnamed}_${number}`})));
    }
    const words = redactor
      .text(new URL(url).pathname)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? ['home'];
    const hash = shortHash(number > 1 ? `${shown} ${number}` : shown, 12);
    return `pages/${words.join('-').slice(-40).replace(/^-/, '')}-${hash}`;
  }
}
