// Controls, lone surrogates, non-characters, and the marks that reorder the text around them.
const illegible = /[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF\u202A-\u202E\u2066-\u2069]/gu;

/** Text that any format can hold and that reads as it is stored. Tabs and line feeds remain. */
export function legible(text: string): string {
  return text.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(illegible, '\uFFFD');
}

/** Legible text of at most `length` UTF-16 units, ending in an ellipsis if it was cut. */
export function clipLegibly(text: string, length: number): string {
  if (text.length <= length) return legible(text);
  return `${legible(text.slice(0, length - 1).replace(/\p{Cs}$/u, ''))}…`;
}

/** `1204` → `1,204`. Intl would cost each scan the time to load its locale data. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 finding`, `1,204 findings`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** One line that a terminal can only print: it moves no cursor and reverses no text. */
export function inert(text: string): string {
  return legible(text).replace(/[\t\n]+/g, ' ');
}
