export function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The form in which acts compare texts. */
export function comparable(text: string): string {
  return collapseWhitespace(text).toLowerCase();
}

/** At most `length` characters. The ellipsis also lets a secret that was cut short be found. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** An order that is the same on every machine, as that of `localeCompare` is not. */
export function compareText(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}
