import {hasTokenShape, isToken, jwt, namingOf} from '../../model/credentials.js';

export type TextRange = [start: number, end: number];

const quote = String.raw`(?:\\*["']|&quot;|&#x27;|&#39;|%22)`;
/** A name and what joins it to its value: in a URL, also one inside another, in a tag or in a script. */
const naming = new RegExp(
  String.raw`(?:%[\dA-F]{2}|(?<![\w%-]))([\w-]{2,48})${quote}?(=|%3D|&#x3D;| ?[:=] ?|%3A)(${quote})?(?=[\w%+/~-]{2})`,
  'gi',
);
const value = /(?:[\w+/=~|:-]|\.(?!\.|\s|$)|%(?!2[236])[\dA-F]{2}|&#x(?:2F|3D);)+/iy;
const passwordInUrl = /(?<=:\/\/[^\s/:@"<]{0,64}:)(?!__)[^\s/@"<]{1,200}(?=@)/g;

/** The tokens that a text shows to be such by itself. They need not have been met before. */
export function tokenSpans(text: string): TextRange[] {
  const spans: TextRange[] = [];
  for (const pattern of [text.includes('eyJ') && jwt, text.includes('@') && passwordInUrl]) {
    for (const {0: found, index} of pattern ? text.matchAll(pattern) : [])
      spans.push([index, index + found.length]);
  }
  if (!/[=:]|%3|&#/.test(text)) return spans;
  let reached = 0;
  for (const {0: whole, 1: name = '', 2: joint = '', 3: opening, index} of text.matchAll(naming)) {
    if (index < reached || !mayNameToken(name)) continue;
    const start = index + whole.length;
    value.lastIndex = start;
    let found = value.exec(text)?.[0] ?? '';
    reached = start + found.length;
    // The path goes on after a `;jsessionid=`.
    if (/(?<!&[#\w]{2,5});$/.test(text.slice(Math.max(index - 7, 0), index)))
      found = found.split('/')[0] ?? '';
    // Prose, style sheets and the names of things have colons too.
    const isParameter = !opening && /^(=|%3D|&#x3D;)$/i.test(joint);
    const isSure =
      isParameter || hasTokenShape(found) || (opening && /csrf|xsrf|nonce/i.test(name));
    if (isSure && isToken(name, found)) spans.push([start, start + found.length]);
  }
  return spans;
}

const verdicts = new Map<string, boolean>();
const mostVerdicts = 10_000;

/** Markup repeats a few names without end. */
function mayNameToken(name: string): boolean {
  let verdict = verdicts.get(name);
  if (verdict === undefined) {
    if (verdicts.size >= mostVerdicts) verdicts.clear();
    verdict = ['credential', 'ambiguous'].includes(namingOf(name));
    verdicts.set(name, verdict);
  }
  return verdict;
}
