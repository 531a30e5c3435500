import {legible} from '../../../model/wording.js';

/** HTML that is safe to insert. No value parsed from a report can pass for one. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** The one way to make HTML. Values stay text, in content and in double-quoted attributes. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(
    literals.reduce((text, literal, position) => text + insert(values[position - 1]) + literal),
  );
}

function insert(value: Content): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(insert).join('');
  if (value === false || value === null || value === undefined) return '';
  return legible(String(value)).replace(/[&<>"']/g, sign => `&#${sign.charCodeAt(0)};`);
}
