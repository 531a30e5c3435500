// Engines write English whatever the page's language, so their words can be told apart by pattern.
// What stands in double quotes comes from the page, and is neither judged nor changed.

const quotation = /"[^"]*"/g;
const quotationOrTag = /"[^"]*"|<\/?([a-z][\w-]*)(?:"[^"]*"|[^"<>])*>/gi;
const quotationOrBreak = /"[^"]*"|(?<=[.?!])(?<!\b(?:e\.g|i\.e)\.) (?=[A-Z])/g;

const instruction =
  /^(Add|Amend|Change|Checks?|Consider|Ensures?|Give|If|Make sure|Move|Please|Remove|Specify|Use|Verify)\b/;
const requirement = /\b(must|should|shouldn't|requires|(may|can) only)\b/;
/** What follows this in a requirement is what was found in its place. */
const contrast = /, but /;
const unfilled =
  /\{[\w.]+\}|<% \d %>|(?<![\w/])%\d\b|\b\d_\d_\d+_\w|(?<![\w-])(undefined|null|NaN)\b|\[object /;

/** `<th scope="col">` → `"th"`. */
export function withoutTags(text: string): string {
  return text.replace(quotationOrTag, (match, name) => (name ? `"${name}"` : match));
}

export function sentencesOf(line: string): string[] {
  return line
    .replace(quotationOrBreak, match => (match === ' ' ? '\n' : match))
    .split('\n')
    .map(sentence => sentence.trim())
    .filter(sentence => sentence !== '');
}

/** Whether it says how things ought to be, or what to do, and not how they are. */
export function isAdvice(sentence: string): boolean {
  // A requirement after a colon explains what stands before it.
  const words = sentence.replace(quotation, '').replace(/: .*/, '');
  return instruction.test(words) || (requirement.test(words) && !contrast.test(words));
}

/** Whether it is a bare key, or has a key or a placeholder where words were meant to be. */
export function isUnfinished(sentence: string): boolean {
  return !sentence.includes(' ') || unfilled.test(sentence.replace(quotation, ''));
}

/** Adds a full stop, and an article before the name of an element or an attribute. */
export function asSentence(words: string): string {
  const begun = /^["a-z]/.test(words) ? `The ${words}` : words;
  return /[.?!…]\)?$/.test(begun) ? begun : `${begun}.`;
}
