import {headings, levelOf, textOf} from '../../dom/elements.page.js';
import {groupBy} from '../../model/collections.js';
import type {Violation} from '../output.page.js';
import {pageRule, violationsAmong} from '../rule.page.js';

export const headingAmb = pageRule({
  id: 'headingAmb',
  summary: 'A heading has the same text as the sibling heading of its level before it.',
  severities: [1],
  wcag: ['2.4.6'],
  run: page => ({
    violations: [...groupBy(page.select(headings), ({parentNode}) => parentNode).values()].flatMap(
      repeatsAmong,
    ),
  }),
});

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
