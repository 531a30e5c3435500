/**
 * Finds single words of a pass phrase where an engine cites them: in quotes, in a list, as a class
 * or an id in a selector, or as a whole value. In running text they are a page's own words.
 */
export function citedWordsPattern(phrase: string): RegExp | undefined {
  const words = phrase.trim().split(/\s+/);
  if (words.length < 2) return undefined;
  const any = words.map(word => word.replace(/\W/g, '\\$&')).join('|');
  const listed = `(?<=^|["'“‘\`]|[:,] ?)(?:${any})(?=$|["'”’\`,])`;
  return new RegExp(`${listed}|(?<=[.#])(?:${any})(?![\\w-])`, 'gi');
}
