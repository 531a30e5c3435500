import {once} from 'node:events';
import {Worker} from 'node:worker_threads';
import * as z from 'zod';
import {unique} from '../../model/collections.js';
import {Fault} from '../../model/errors.js';
import {withDeadline} from '../../system/deadline.js';

export const nuReply = z.object({
  messages: z.array(
    z.looseObject({
      type: z.string(),
      subType: z.string().optional(),
      message: z.string().default('').transform(clean),
      extract: z.string().transform(clean).optional(),
      lastLine: z.number().optional(),
      lastColumn: z.number().optional(),
    }),
  ),
});

export type NuMessage = z.infer<typeof nuReply>['messages'][number];

const emptyIdMessages = ['Duplicate ID .', 'The first occurrence of ID  was here.'];
/** The checker guesses a language by random sampling, so this comes and goes on an unchanged page. */
const languageGuess = /^This document appears to be written in .* but the html start tag has lang=/;
const patternMs = 5000;
const matcher = `
  const {parentPort, workerData: {patterns, texts}} = require('node:worker_threads');
  const expressions = patterns.map(pattern => new RegExp(pattern));
  parentPort.postMessage(texts.filter(text => expressions.some(one => one.test(text))));`;

function clean(text: string): string {
  return text.replace(/[“”\ufffd]/g, '');
}

/** The messages that an act's `rules` select: `=` before a whole message, `~` before a pattern. */
export async function selectMessages<Message extends NuMessage>(
  all: Message[],
  rules: string[] | undefined,
  signal: AbortSignal,
): Promise<Message[]> {
  const messages = all.filter(
    ({message}) => !emptyIdMessages.includes(message) && !languageGuess.test(message),
  );
  if (!rules) return messages;
  const after = (sign: string): string[] =>
    rules.filter(rule => rule.startsWith(sign)).map(rule => rule.slice(1));
  const [whole, patterns] = [after('='), after('~')];
  if (whole.length + patterns.length === 0)
    throw new Fault(
      'prevented',
      'The rules select nothing. Start each with = (a whole message) or ~ (a pattern).',
    );
  const texts = unique(messages.map(({message}) => message));
  const selected = new Set([...whole, ...(await matchApart(patterns, texts, signal))]);
  return messages.filter(({message}) => selected.has(message));
}

/** A pattern can backtrack for years, so it runs in a thread that can be ended. */
async function matchApart(
  patterns: string[],
  texts: string[],
  signal: AbortSignal,
): Promise<string[]> {
  if (patterns.length === 0) return [];
  const thread = new Worker(matcher, {eval: true, execArgv: [], workerData: {patterns, texts}});
  const message = 'A ~ pattern in the rules takes too long to match. Simplify it.';
  try {
    const [matches] = await withDeadline({ms: patternMs, message, signal}, () =>
      once(thread, 'message'),
    );
    return matches;
  } finally {
    await thread.terminate();
  }
}

/** For each message, the position of the piece of markup in which it ends. */
export function piecesOf(messages: NuMessage[], pieces: string[]): number[] {
  const breaks = [...pieces.join('').matchAll(/\r\n?|\n/g)];
  const lineStarts = [0, ...breaks.map(({index, 0: ending}) => index + ending.length)];
  const ends = messages
    .map(({lastLine = 1, lastColumn = 0}, at) => ({
      at,
      end: (lineStarts[lastLine - 1] ?? 0) + lastColumn,
    }))
    .sort((one, other) => one.end - other.end);
  const positions: number[] = [];
  let [position, covered] = [0, pieces[0]?.length ?? 0];
  for (const {at, end} of ends) {
    while (covered < end && position < pieces.length - 1)
      covered += pieces[++position]?.length ?? 0;
    positions[at] = position;
  }
  return positions;
}
