const abbreviations =
  /^(bg|btn|cfg|css|ctrl|dlg|frm|ftr|hdr|html|img|lbl|lg|md|pwd|sm|src|svg|txt|xs)$/;

// A syllable of English is an onset, vowels and a coda; a joint lies between two syllables.
const vowels = /a[iuy]?|e[aeiuy]?|i[aeo]?|o[aiouy]?|u[aei]?|y(?![aeiou])/;
const onset =
  '[bcdfghjklmnprstvwyz]|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnptw]|s[cpt]r|sch|spl|thr|tw|wr';
const coda =
  '(?:[bdglmnprtw]|[cst]h|c[kt]|ff|ft|ght|[gmw]n|l[dflpt]|m[bp]|n[cdgkt]|pt|r[cdgkmnt]|rch|s[kst]|tch|xt)s?|[cfksvx]';
const opening = new RegExp(`^(?:${onset})?$`);
const closing = new RegExp(`^(?:${coda})?$`);
const joint = new RegExp(`^(?=.)(?:${coda})?(?:${onset})?$`);

/** Whether letters are words, not a hash, which changes case often and is hard to pronounce. */
export function isWords(part: string): boolean {
  const words = part.split(/(?<=[a-z])(?=[A-Z])/);
  return words.every(
    word =>
      /^([A-Z]?[a-z]+|[A-Z]+)$/.test(word) &&
      (words.length === 1 || word.length > 2) &&
      isPronounceable(word.toLowerCase()),
  );
}

/** A word taken for a hash only makes a fingerprint less specific; the reverse would unsettle it. */
function isPronounceable(word: string): boolean {
  if (abbreviations.test(word)) return true;
  const [first = '', ...consonants] = word.replaceAll('qu', 'c').split(vowels);
  const last = consonants.pop();
  return (
    last !== undefined &&
    opening.test(first) &&
    closing.test(last) &&
    consonants.every(run => joint.test(run)) &&
    (word.match(/[fjkqvwxyz]/g)?.length ?? 0) <= Math.ceil(word.length / 6)
  );
}
