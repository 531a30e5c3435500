/** A value that must appear nowhere, and the name that stands for it. */
export interface HiddenValue {
  name: string;
  value: string;
}

export type Span = [start: number, end: number];

const namedEntities: Record<string, string> = {
  '&': 'amp',
  '<': 'lt',
  '>': 'gt',
  '"': 'quot',
  "'": 'apos',
};
/** Tags that split a secret in an excerpt of markup. */
const betweenCharacters = '(?:</?[a-z][^<>]{0,200}>){0,4}';
/** Card and telephone numbers are shown in groups. */
const betweenDigits = '[ .-]?';
/** Backslashes that escape a sign in JSON, YAML or CSS, perhaps themselves encoded. */
const escapes = '(?:\\\\|%5C){0,3}';
/** Shorter pieces of a secret would match ordinary text. */
const shortestPiece = 4;
const longestPiece = 100;

/** A secret shorter than this is hidden only as a whole word. */
const shortestWithinWords = 6;

/** Fields whose texts are ours, the job's or an engine's, and which a secret such as "test" would break. */
const structuralKeys = new Set(
  `type which rules engines tool tools notObserved ruleID reasonID outcome uncertainty status verdict
  effect source kind impact level mode scope requested fidelity modality browserID isolation standard
  formats series catalogIndex headingIndex pathID boxID tagName images shotInfo path folder hash
  domDigest baselineKey result event`.split(/\s+/),
);

/** Replaces secrets with their placeholders, in plain and in the encodings that pages use. */
export class Redactor {
  /** All that it hides, in the order of learning. */
  readonly values: HiddenValue[] = [];
  readonly #patterns: {placeholder: string; pattern: RegExp; length: number}[] = [];

  constructor(hidden: HiddenValue[]) {
    for (const one of hidden) this.hide(one);
  }

  hide({name, value}: HiddenValue): void {
    if (value.trim() === '') return;
    this.values.push({name, value});
    for (const piece of piecesOf(value)) {
      this.#patterns.push({
        placeholder: `__${name}__`,
        pattern: patternOf(piece),
        length: piece.length,
      });
    }
    // One secret may hold another.
    this.#patterns.sort((one, other) => other.length - one.length);
  }

  /** Hides those that it would not find yet. */
  learn(hidden: HiddenValue[]): void {
    for (const one of hidden) if (this.spans(one.value).length === 0) this.hide(one);
  }

  get isIdle(): boolean {
    return this.#patterns.length === 0;
  }

  text(text: string): string {
    if (this.isIdle) return text;
    // Placeholders are kept apart, or a secret that is part of its own name would be found in them.
    const placeholders = this.#patterns.map(({placeholder}) => placeholder);
    const splitter = new RegExp(`(${placeholders.join('|')})`);
    return this.#patterns.reduce(
      (current, {placeholder, pattern}) =>
        current
          .split(splitter)
          .map((part, position) => (position % 2 ? part : part.replace(pattern, placeholder)))
          .join(''),
      text,
    );
  }

  /** Where secrets lie in a text. */
  spans(text: string): Span[] {
    return this.#patterns.flatMap(({pattern}) =>
      [...text.matchAll(pattern)].map(
        (match): Span => [match.index, match.index + match[0].length],
      ),
    );
  }

  /** A copy of JSON data with every text redacted. */
  data<T>(value: T): T {
    if (this.isIdle) return value;
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return value.map(item => this.data(item)) as T;
    if (value === null || typeof value !== 'object') return value;
    const entries = Object.entries(value).map(([key, inner]) => [
      key,
      structuralKeys.has(key) && [inner].flat().every(item => typeof item === 'string')
        ? inner
        : this.data(inner),
    ]);
    return Object.fromEntries(entries) as T;
  }
}

/** A long token is looked for in pieces, since one pattern for it would be too large to compile. */
function piecesOf(value: string): string[] {
  const characters = [...value];
  const size = Math.ceil(characters.length / Math.ceil(characters.length / longestPiece));
  return Array.from({length: Math.ceil(characters.length / size)}, (_, piece) =>
    characters.slice(Math.min(piece * size, characters.length - size), (piece + 1) * size).join(''),
  );
}

function patternOf(value: string): RegExp {
  const between = /^\d{6,}$/.test(value) ? betweenCharacters + betweenDigits : betweenCharacters;
  const characters = [...value.trim().replace(/\s+/g, ' ')].map(
    (character, position) => `${position > 0 ? between : ''}${spellingsOf(character)}`,
  );
  const whole = characters.join('');
  const asWord = `(?<![\\p{L}\\p{N}])${whole}(?![\\p{L}\\p{N}])|(?<=%[0-9a-f]{2})${whole}`;
  const forms = [
    characters.length < shortestWithinWords ? asWord : whole,
    ...cutForms(characters),
    ...binaryForms(value),
  ];
  // Without regard to case, since CSS and normalised texts change it.
  return new RegExp(forms.join('|'), 'giu');
}

/** One character: plain, percent-encoded once or twice, as an entity, or escaped. */
function spellingsOf(character: string): string {
  const point = character.codePointAt(0) ?? 0;
  const hex = point.toString(16);
  const plain = `\\u{${hex}}`;
  const bytes = Buffer.from(character).toString('hex');
  const units = Buffer.from(character, 'utf16le').swap16().toString('hex');
  const entity = [`#0*${point}`, `#x0*${hex}`, namedEntities[character]].filter(Boolean).join('|');
  const spellings = [
    bytes.replace(/../g, '%(?:25)?$&'),
    `&(?:amp;)?(?:${entity});`,
    units.replace(/..../g, '\\\\{1,2}u$&'),
    `\\\\{1,2}${hex} ?`,
    // A form on a page in a legacy encoding sends other bytes, or an entity.
    ...(point > 127 ? ['%[89a-f][0-9a-f](?:%[0-9a-f]{2})?', `%26%23${point}%3B`] : []),
    ...(character === "'" ? ["''"] : []),
    ...(character === ' ' ? ['\\+', '\\s+'] : [plain]),
  ];
  return `${/[\p{L}\p{N}]/u.test(character) ? '' : escapes}(?:${spellings.join('|')})`;
}

/** The start of a secret before an ellipsis, which is what is left when an excerpt is cut short. */
function cutForms(characters: string[]): string[] {
  const head = characters.slice(0, shortestPiece).join('');
  const tail = characters.slice(shortestPiece);
  if (tail.length === 0) return [];
  const someOfTail = `${tail.map(next => `(?:${next}`).join('')}${')?'.repeat(tail.length)}`;
  const brokenEscape = '(?:[&%\\\\][#\\w]{0,7})?';
  return [`${head}${someOfTail}${brokenEscape}(?= ?(?:…|\\.{3}))`];
}

/** Hexadecimal, and Base64 at each of the three offsets that a secret can have in a longer text. */
function binaryForms(value: string): string[] {
  const bytes = Buffer.from(value);
  if (bytes.length < shortestPiece) return [];
  const base64 = [0, 1, 2].map(offset => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
    const certain = encoded.slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + bytes.length) * 4) / 3),
    );
    return certain.replace(/[+/]/g, sign => (sign === '+' ? '(?:[+ \\-]|%2B)' : '(?:[/_]|%2F)'));
  });
  return [bytes.toString('hex'), ...base64];
}
