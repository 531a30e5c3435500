import {distance} from 'fastest-levenshtein';

/** What is left of a word when letter case, letter width and surrounding spaces do not count. */
export function fold(word: string): string {
  return word.normalize('NFKC').trim().toLowerCase();
}

/** The known word that was meant, if the given one differs only in case or surrounding spaces. */
export function respell(word: string, known: readonly string[]): string | undefined {
  if (known.includes(word)) return word;
  const folded = fold(word);
  return known.find(candidate => candidate.toLowerCase() === folded);
}

/** The known word of which the given one is most likely a slip. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = lettersOf(word);
  let best: {word: string; slips: number} | undefined;
  for (const candidate of known) {
    const meant = lettersOf(candidate);
    const allowed = meant.length < 3 ? 0 : meant.length < 6 ? 1 : 2;
    if (Math.abs(typed.length - meant.length) > allowed) continue;
    const slips = countSlips(typed, meant);
    if (slips <= allowed && slips < (best?.slips ?? Infinity)) best = {word: candidate, slips};
  }
  return best?.word;
}

function lettersOf(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

// Two swapped letters are two edits, but one slip of the fingers.
function countSlips(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  return edits === 2 && [...typed].sort().join() === [...meant].sort().join() ? 1 : edits;
}

/** `"a", "b" or "c"`. */
export function listChoices(choices: readonly unknown[]): string {
  const quoted = choices.map(choice => JSON.stringify(choice));
  const last = quoted.pop();
  return quoted.length > 0 ? `${quoted.join(', ')} or ${last}` : `${last}`;
}
