import {headings, levelOf, textOf} from '../../../dom/elements.page.js';
import {groupBy} from '../../../model/collections.js';
import {documentCheck, violationsAmong} from '../../checks.page.js';
import type {Violation} from '../../output.page.js';

export default documentCheck(page => ({
  violations: [...groupBy(page.select(headings), ({parentNode}) => parentNode).values()].flatMap(
    repeatsAmong,
  ),
}));

function repeatsAmong(siblings: Element[]): Violation<Element>[] {
  // The text of the latest heading of each level, unless a higher one has come since.
  const texts: string[] = [];
  return violationsAmong(siblings, heading => {
    const [level, text] = [levelOf(heading), textOf(heading)];
    const repeats = texts[level] === text;
    texts.length = level;
    texts.push(text);
    return repeats;
  });
}
