// All output goes through here, so that no text from a page or a job can steer the terminal.
import {isAbsolute, relative} from 'node:path';
import {styleText} from 'node:util';
import {inert} from '../reporters/terminal-text.js';

export type Style = 'green' | 'yellow' | 'red' | 'dim' | 'bold';
/** Plain text, or text with the style that it has in a terminal. */
export type Piece = string | [Style, string];

export const isLive = process.stdout.isTTY === true && process.env.TERM !== 'dumb';

const clearLine = '\r\x1b[2K';
let liveLine = '';

/** Prints one line. */
export function say(...pieces: Piece[]): void {
  const coloured = isLive && process.stdout.hasColors();
  const texts = pieces.map(piece => {
    if (typeof piece === 'string') return inert(piece);
    return coloured ? styleText(piece[0], inert(piece[1])) : inert(piece[1]);
  });
  write(process.stdout, texts.join(''));
}

/** Escapes what JSON allows raw but a terminal would act on, so the value stays the same. */
export function sayJson(value: unknown): void {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const text = JSON.stringify(value, null, 2);
  write(process.stdout, text.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escaped));
}

/** Prints a message of one or more lines to standard error. */
export function complain(message: string): void {
  write(process.stderr, message.split('\n').map(inert).join('\n'));
}

/** Keeps one changing line below all the others. A pipe never sees it. */
export function showLive(text: string): void {
  if (!isLive) return;
  // Wrapping is off while it is drawn, so that it fills one row whatever its width.
  const line = text && `\x1b[?7l${inert(text)}\x1b[?7h`;
  if (line !== liveLine) process.stdout.write(clearLine + line);
  liveLine = line;
}

function write(stream: NodeJS.WriteStream, text: string): void {
  if (liveLine) process.stdout.write(clearLine);
  stream.write(`${text}\n`);
  if (liveLine) process.stdout.write(liveLine);
}

/** Relative, if it lies in the working folder. */
export function shortPath(path: string): string {
  const steps = relative(process.cwd(), path);
  return steps === '' || steps.startsWith('..') || isAbsolute(steps) ? path : steps;
}
