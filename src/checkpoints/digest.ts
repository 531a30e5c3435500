import {createHash} from 'node:crypto';
import {type IndexedPage, shownDocuments} from '../browser/indexed-page.js';

const excerptLead = 60;
const excerptLength = 200;

/** A page's markup with whitespace evened out. Shadow trees and frames follow the document. */
export async function readMarkup(page: IndexedPage): Promise<string> {
  const parts = shownDocuments(page).map(({document, frame}) => {
    const markup = document.core().serialize();
    return frame ? markup.catch(() => '') : markup;
  });
  return (await Promise.all(parts))
    .join('<#document>')
    .replace(/ data-xpath="[^"]*"| data-testaro-opened=""/g, '')
    .replace(/\s+/g, ' ');
}

export function digestOf(markup: string): string {
  return createHash('sha1').update(markup).digest('hex');
}

/** The two texts around the place where they first differ. */
export function firstDifference(
  expected: string,
  actual: string,
): {expected: string; actual: string} {
  let position = 0;
  while (position < expected.length && expected[position] === actual[position]) position++;
  const from = Math.max(position - excerptLead, 0);
  return {
    expected: expected.slice(from, from + excerptLength),
    actual: actual.slice(from, from + excerptLength),
  };
}
