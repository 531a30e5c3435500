import {clipLegibly} from '../model/wording.js';

/** JSON whose strings are legible and at most `longest` characters each. */
export function toJsonText(value: unknown, longest: number, indent = 0): string {
  return JSON.stringify(
    value,
    (_key, part) => (typeof part === 'string' ? clipLegibly(part, longest) : part),
    indent,
  );
}
