import {legible} from '../model/wording.js';

/** One line that a terminal can only print: it moves no cursor and reverses no text. */
export function inert(text: string): string {
  return legible(text).replace(/[\t\n]+/g, ' ');
}
