const strings = /"[^"]*"|'[^']*'/g;
const innermostGroups = /\([^()]*\)|\[[^[\]]*\]/g;
const classNames = /(?<=\.)[\w\u0080-\uffff-]+/g;

/**
 * Makes a test for selectors that can match none of the elements, in any state, because each of
 * their alternatives needs a class that none has. Most of a CSS framework is such.
 */
export function unusedSelectorTest(
  elements: Pick<Element, 'getAttribute'>[],
): (selector: string) => boolean {
  const used = new Set(
    elements.flatMap(element => element.getAttribute('class')?.toLowerCase().split(/\s+/) ?? []),
  );
  const needsUnused = (alternative: string): boolean =>
    alternative.match(classNames)?.some(name => !used.has(name)) ?? false;
  return selector =>
    !selector.includes('\\') &&
    withoutGroups(selector.toLowerCase().replace(strings, '')).split(',').every(needsUnused);
}

/** A class inside brackets, as in `:not(.a)`, is not one that an element needs. */
function withoutGroups(selector: string): string {
  const shorter = selector.replace(innermostGroups, ' ');
  return shorter === selector ? selector : withoutGroups(shorter);
}
