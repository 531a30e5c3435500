import {
  doubtfulVerbs,
  plainVerbParts,
  plainVerbs,
  questionWords,
  readingVerbs,
  retreatVerbs,
} from './verbs.js';

/** `possible` may as well be a title, such as "Delete the old cache" or "Block printing". */
export type Command = 'certain' | 'possible';

const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const accents = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;
/** As in `deleteuser` and `userdelete`, but not `deleted` or `remover`. */
const joinedVerb = /^(delete|remove|destroy)(?![dsr]).|.(?<!soft)(delete|remove|loe?schen)$/;
const longestPhrase = 4;
const longestCommand = 3;
const longestSentence = 10;

const plain = setOf(plainVerbs);
const doubtful = setOf(doubtfulVerbs);
const reading = setOf(readingVerbs);
const retreats = setOf(retreatVerbs);
const questions = setOf(questionWords);
const plainPart = new RegExp(`(?:${[...setOf(plainVerbParts)].join('|')})(.*)`);
let segmenter: Intl.Segmenter | undefined;

/** The words of a label or of a part of a URL, in lower case and without accents. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return (folded(spaced).match(/[\p{L}\p{M}]+/gu) ?? []).flatMap(run => {
    if (!unspaced.test(run)) return run;
    segmenter ??= new Intl.Segmenter('und', {granularity: 'word'});
    return [...segmenter.segment(run)].map(({segment}) => segment);
  });
}

/** Whether the words tell a site to do something. A verb comes first in some languages, and last in others. */
export function commandIn(words: string[]): Command | undefined {
  if (words.length > longestSentence || questions.has(words[0] ?? '')) return undefined;
  const spans = verbSpans(words);
  const part = plainPart.exec(words.join(''));
  if (words.length <= longestCommand) return spans.length > 0 || part ? 'certain' : undefined;
  if (spans.some(([start, end]) => end - start === words.length)) return 'certain';
  // An adverb may come before the verb, and an ending after it.
  const isAtEdge =
    spans.some(([start, end]) => start <= 1 || end === words.length) ||
    (part && (part.index <= 2 || (part[1] ?? '').length <= 3));
  return isAtEdge ? 'possible' : undefined;
}

export function isDoubtfulVerb(word = ''): boolean {
  return doubtful.has(word);
}

export function isRetreat(label: string): boolean {
  return retreats.has(wordsOf(label).join(''));
}

export function isReadingVerb(word: string): boolean {
  return reading.has(word);
}

function verbSpans(words: string[]): [start: number, end: number][] {
  const spans: [number, number][] = [];
  for (const [start, word] of words.entries()) {
    if (joinedVerb.test(word)) spans.push([start, start + 1]);
    for (let end = start + 1; end <= Math.min(words.length, start + longestPhrase); end++) {
      if (plain.has(words.slice(start, end).join(''))) spans.push([start, end]);
    }
  }
  return spans;
}

function setOf(list: string): Set<string> {
  return new Set(folded(list).trim().split(/\s+/));
}

function folded(text: string): string {
  return text.normalize('NFKD').replace(accents, '').normalize().toLowerCase().replaceAll('ı', 'i');
}
