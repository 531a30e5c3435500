// The ways in which pages and engines write a secret.

/** The marks that engines leave where they cut a text: `…`, `...` and `[...]`. */
export const cutAhead = ' ?\\[?(?:…|\\.{3})';
export const cutBehind = '(?:…|\\.{3})\\]? ?';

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
/** An engine lists the words of an attribute with commas, or makes a selector of them. */
const betweenWords = '(?:[\\s+,.]|%2C(?:%20)?)+';
const base64Signs: Record<string, string> = {'+': '(?:[+ \\-]|%2B)', '/': '(?:[/_]|%2F)'};
/** Backslashes that escape a sign in JSON, YAML or CSS, perhaps themselves encoded. */
const escapes = '(?:\\\\|%5C){0,3}';
/** Shorter pieces of a secret would match ordinary text. */
const shortestPiece = 4;
const longestPiece = 100;

/** A secret shorter than this is hidden only as a whole word. */
const shortestWithinWords = 6;

/** Patterns that find a secret in any of its spellings. */
export function patternsOf(value: string): RegExp[] {
  return piecesOf(value).map(patternOf);
}

/** Hexadecimal, and Base64 at each of the three offsets that a secret can have in a longer text. */
export function binaryForms(value: string): string[] {
  const bytes = Buffer.from(value);
  if (bytes.length < shortestPiece) return [];
  const base64 = [0, 1, 2].map(offset =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('hex'), ...base64];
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
    ...binaryForms(value).map(form => form.replace(/[+/]/g, sign => base64Signs[sign] ?? sign)),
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
    ...(character === ' ' ? [betweenWords] : [plain]),
  ];
  return `${/[\p{L}\p{N}]/u.test(character) ? '' : escapes}(?:${spellings.join('|')})`;
}

/** A secret's start before an ellipsis and its end after one, which is what an excerpt leaves. */
function cutForms(characters: string[]): string[] {
  const head = characters.slice(0, shortestPiece).join('');
  const tail = characters.slice(shortestPiece);
  if (tail.length === 0) return [];
  const someOfTail = `${tail.map(next => `(?:${next}`).join('')}${')?'.repeat(tail.length)}`;
  const brokenEscape = '(?:[&%\\\\][#\\w]{0,7})?';
  const lead = characters.slice(1, -shortestPiece);
  const someOfLead = `${'(?:'.repeat(lead.length)}${lead.map(next => `${next})?`).join('')}`;
  const end = characters.slice(-shortestPiece).join('');
  return [
    `${head}${someOfTail}${brokenEscape}(?=${cutAhead})`,
    `(?<=${cutBehind})${someOfLead}${end}(?![\\p{L}\\p{N}])`,
  ];
}
