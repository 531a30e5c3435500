import {unique} from '../../../model/collections.js';

const modifiers: Record<string, string> = {
  ctrl: 'Control',
  control: 'Control',
  strg: 'Control',
  alt: 'Alt',
  option: 'Alt',
  shift: 'Shift',
  cmd: 'Meta',
  command: 'Meta',
  meta: 'Meta',
};
const modifier = Object.keys(modifiers).join('|');
const key = String.raw`f(?:1[0-2]|[1-9])|tab|enter|home|end|backspace|[a-z\d]`;
const mention = new RegExp(
  String.raw`\b(?:((?:(?:${modifier})\s*(?:[+-]|and|plus)?\s*){1,3})|(?:press|hit|use)\s+(?:the\s+)?(?:key\s+)?["'“]?)(${key})\b`,
  'gi',
);
const mostKeys = 8;

/** The keys that the page's text mentions, as Playwright names them. */
export function advisedKeys(): string[] {
  const keys = [...(document.body?.innerText ?? '').matchAll(mention)].map(
    ([, held = '', last = '']) => {
      const names = held.toLowerCase().match(new RegExp(modifier, 'g')) ?? [];
      const main = last.toLowerCase().replace(/^.(?=.)/, first => first.toUpperCase());
      return [...names.map(name => modifiers[name]), main].join('+');
    },
  );
  return unique(keys).slice(0, mostKeys);
}
