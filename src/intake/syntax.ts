import type {Position, Problem} from './problem.js';

type Wording = [message: string, fix: string];

const cutShort: Wording = [
  'The file ends before the job does.',
  'Close each quote, { and [, or copy the file again if it was cut short.',
];

const badEscape: Wording = [
  'A backslash in this text starts no known escape.',
  'Write a backslash as two (\\\\), or use / in a path.',
];

const badNumber: Wording = [
  'This is not a number.',
  'Write it like 2500 or 0.1, or put it in quotes.',
];

/** By the names of jsonc-parser's error codes. */
const wordings: Record<string, Wording> = {
  InvalidNumberFormat: badNumber,
  UnexpectedEndOfNumber: badNumber,
  PropertyNameExpected: [
    'A property name is expected here.',
    'Put the name in double quotes, or remove a stray comma or bracket.',
  ],
  ValueExpected: [
    'A value is expected here.',
    'Add the value, or remove a stray comma or bracket.',
  ],
  ColonExpected: ['A colon is missing before this.', 'Write each property as "name": value.'],
  CommaExpected: [
    'A comma is missing before this.',
    'Add it, or close the list or object before it. A quote inside a text is written \\".',
  ],
  CloseBraceExpected: cutShort,
  CloseBracketExpected: cutShort,
  EndOfFileExpected: [
    'Something follows the end of the job.',
    'Remove it, or the closing bracket before it. A file holds one job.',
  ],
  UnexpectedEndOfComment: ['This comment is never closed.', 'End it with */.'],
  UnexpectedEndOfString: [
    'This text has no closing quote on its line.',
    'End it with a straight double quote ("). A line break inside it is written \\n.',
  ],
  InvalidUnicode: badEscape,
  InvalidEscapeCharacter: badEscape,
  InvalidCharacter: ['This text holds a tab or a control character.', 'Remove it, or write \\t.'],
};

/** What a stray token most likely is, by how it starts. */
const strays: [RegExp, ...Wording][] = [
  [
    /^[“”„‟«»‘’]/,
    'This is a curly quote, as word processors write them.',
    'Replace each with a straight double quote ("), in a plain-text editor.',
  ],
  [/^```/, 'This is a Markdown code fence.', 'Remove the lines of ``` around the job.'],
  [/^(NaN|Infinity)/, ...badNumber],
  [/^['`]/, 'JSON has no single quotes.', 'Use double quotes (").'],
  [/^#/, 'A comment cannot start with #.', 'Start it with //.'],
  [
    /^\0/,
    'The file holds zero bytes: it is UTF-16 with no byte-order mark, or not text.',
    'Save it as UTF-8.',
  ],
  [/^[\s\p{Cf}]/u, 'This is an invisible character, such as a no-break space.', 'Delete it.'],
  [/^(true|false|null|none)\b/i, 'JSON spells this word otherwise.', 'Write true, false or null.'],
];

const stray: Wording = [
  'This is not JSON.',
  'Put names and texts in double quotes, as in {"url": "https://example.org/"}.',
];

/** Words a syntax error. `ahead` is the text at the error, which is never quoted. */
export function syntaxProblem(code: string, ahead: string, position: Position): Problem {
  const known = strays.find(([start]) => start.test(ahead))?.slice(1) as Wording | undefined;
  const [message, fix] = ahead === '' ? cutShort : (wordings[code] ?? known ?? stray);
  return {message, fix, path: [], ...position};
}

/** After any other error the parser has lost its way, and what it reports next would mislead. */
export function isRecoverable(code: string): boolean {
  return ['CommaExpected', 'InvalidUnicode', 'InvalidEscapeCharacter', 'InvalidCharacter'].includes(
    code,
  );
}
