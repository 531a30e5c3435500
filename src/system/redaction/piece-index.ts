import {looksRandom} from '../../model/links/tokens.js';
import {decoded} from '../../model/links/url-parts.js';
import {cutAhead, cutBehind} from './spellings.js';

/** A place in a text that must be hidden, and the name that stands for it. */
export interface SecretMatch {
  start: number;
  end: number;
  name: string;
}

/** A text's ASCII letters and digits in lower case, which no escaping or wrapping changes. */
export interface Skeleton {
  text: string;
  letters: string;
  /** Where each of the letters is in the text. */
  places: number[];
}

interface IndexedValue {
  letters: string;
  name: string;
  isEncoded: boolean;
  /** What the value has before its first letter, and after its last. */
  signs: [lead: string, trail: string];
}

/** Escapes of signs, and the bare tags that break a long word, have letters that are no part of it. */
const lettersOrMarkup =
  /%(?:25)*[\da-f]{2}|&(?:amp;)*(?:#x?[\da-f]{1,6}|[a-z]{2,6});|\\u[\da-f]{4}|<\/?[a-z]{1,6}>|([a-z\d]+)/gi;
const startsWithCut = new RegExp(`^[^a-z\\d]{0,2}${cutAhead}`, 'i');
const endsWithCut = new RegExp(`${cutBehind}[^a-z\\d]{0,2}$`, 'i');
/** One or two words before an ellipsis are as likely a page's own. */
const words = /^[A-Za-z][a-z]*( [a-z]+)?$/;
/** Among thousands of tokens, a shorter piece would be met by chance. */
const shortestLonePiece = 12;
const shortestCutPiece = 8;
/** Tokens of one site start alike. Each is still found by the keys of its random part. */
const mostPerKey = 4;

export function skeletonOf(text: string): Skeleton {
  let letters = '';
  const places: number[] = [];
  for (const {1: run, index} of text.matchAll(lettersOrMarkup)) {
    if (run === undefined) continue;
    letters += run;
    for (let offset = 0; offset < run.length; offset++) places.push(index + offset);
  }
  return {text, letters: letters.toLowerCase(), places};
}

/**
 * Finds values and pieces of them, in a time that does not depend on how many it knows. It keeps
 * `keyLength` letters from every `stride`th place of each, and follows a hit to both sides.
 */
export class PieceIndex {
  readonly #entries = new Map<string, IndexedValue>();
  readonly #keys = new Map<number, [entry: IndexedValue, offset: number][]>();

  /** A key of up to six letters fits in 32 bits. */
  constructor(
    private readonly keyLength: number,
    private readonly stride: number,
  ) {}

  get size(): number {
    return this.#keys.size;
  }

  nameOf(value: string): string | undefined {
    return this.#entries.get(value)?.name;
  }

  add(value: string, name: string, isEncoded: boolean): void {
    const known = this.#entries.get(value);
    if (known) {
      known.name = name;
      return;
    }
    const {letters, places} = skeletonOf(value);
    const [lead, trail] = [value.slice(0, places[0]), value.slice((places.at(-1) ?? 0) + 1)];
    const entry: IndexedValue = {letters, name, isEncoded, signs: [lead, trail]};
    this.#entries.set(value, entry);
    for (let at = 0; at + this.keyLength <= entry.letters.length; at += this.stride) {
      const key = this.#keyAt(entry.letters, at);
      this.#keys.set(key, [[entry, at], ...(this.#keys.get(key) ?? []).slice(0, mostPerKey - 1)]);
    }
  }

  find(skeleton: Skeleton): SecretMatch[] {
    if (this.size === 0) return [];
    const {letters} = skeleton;
    const matches: SecretMatch[] = [];
    for (let at = 0; at + this.keyLength <= letters.length; at++) {
      const hits = this.#keys.get(this.#keyAt(letters, at));
      if (!hits) continue;
      let reached = 0;
      for (const [entry, offset] of hits) {
        const [from, to] = sharedRun(letters, at, entry.letters, offset);
        const find = this.#judge(skeleton, from, to, entry);
        if (!find) continue;
        matches.push(find);
        reached = Math.max(reached, to);
      }
      at = Math.max(at, reached - this.keyLength);
    }
    return matches;
  }

  /** A piece counts if it cannot be a page's own words: it is random, or an engine cut it off. */
  #judge(
    {text, places}: Skeleton,
    from: number,
    to: number,
    entry: IndexedValue,
  ): SecretMatch | undefined {
    let [start, end] = [places[from] ?? 0, (places[to - 1] ?? 0) + 1];
    const length = to - from;
    const isWhole = length === entry.letters.length;
    const isCut =
      length >= (entry.isEncoded ? this.keyLength + this.stride - 1 : shortestCutPiece) &&
      (endsWithCut.test(text.slice(Math.max(start - 8, 0), start)) ||
        startsWithCut.test(text.slice(end, end + 8)));
    const isInWord = places[from - 1] === start - 1 || places[to] === end;
    const isLong = length >= shortestLonePiece;
    const isRandom = (): boolean => looksRandom(text.slice(start, end).replace(/[^\w]/g, ''));
    const counts = isWhole
      ? isLong || !isInWord
      : (isCut && !words.test(text.slice(start, end))) || (isLong && isRandom());
    if (!counts) return undefined;
    // Base64 shares the letters at a value's ends with its neighbours.
    if (entry.isEncoded && places[from - 1] === start - 1) start--;
    if (entry.isEncoded && places[to] === end) end++;
    // What is left must be the same each night, whichever signs the token begins and ends with.
    const [lead, trail] = entry.signs;
    const [before, after] = [text.slice(Math.max(start - 24, 0), start), text.slice(end, end + 24)];
    if (isWhole && lead) start -= new RegExp(`${signs(lead)}$`, 'i').exec(before)?.[0].length ?? 0;
    if (isWhole && trail) end += new RegExp(`^${signs(trail)}`, 'i').exec(after)?.[0].length ?? 0;
    return {start, end, name: entry.name};
  }

  #keyAt(letters: string, at: number): number {
    let key = 0;
    for (let next = at; next < at + this.keyLength; next++) {
      const code = letters.charCodeAt(next);
      key = (key * 36 + code - (code < 97 ? 48 : 87)) | 0;
    }
    return key;
  }
}

function signs(text: string): string {
  const codes = [...Buffer.from(decoded(text))].map(code => code.toString(16).padStart(2, '0'));
  return codes.map(code => `(?:\\\\?\\x${code}|%(?:25)?${code}|&#x${code};)?`).join('');
}

/** The stretch of `letters` around `at` that equals `value` around `offset`. */
function sharedRun(letters: string, at: number, value: string, offset: number): [number, number] {
  const shift = offset - at;
  let [from, to] = [at, at];
  while (from > 0 && letters[from - 1] === value[from - 1 + shift]) from--;
  while (to < letters.length && letters[to] === value[to + shift]) to++;
  return [from, to];
}
