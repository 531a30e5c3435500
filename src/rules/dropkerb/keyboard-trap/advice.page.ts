import {referencesOf, textOf} from '../../../dom/elements.page.js';
import {isRendered} from '../../../dom/exposure.page.js';
import {flatNodesOf} from '../../../dom/flat-tree.page.js';
import {unique} from '../../../model/collections.js';
import {isEnglish} from '../shared/english.page.js';

/** As keyboards in several languages label them. */
const modifiers: Record<string, string> = {
  ctrl: 'Control',
  control: 'Control',
  strg: 'Control',
  alt: 'Alt',
  option: 'Alt',
  shift: 'Shift',
  maj: 'Shift',
  umschalt: 'Shift',
  mayús: 'Shift',
  maiusc: 'Shift',
  cmd: 'Meta',
  command: 'Meta',
  meta: 'Meta',
};
const modifier = Object.keys(modifiers).join('|');
const functionKey = 'f(?:1[0-2]|[1-9])';
const key = String.raw`${functionKey}|tab|enter|home|end|backspace|[a-z\d]`;
const held = String.raw`((?:(?:${modifier})\s*(?:[+-]|and|plus)?\s*){1,3})`;
const asked = String.raw`(?:press|hit|use)\s+(?:the\s+)?(?:key\s+)?["'“]?`;
const mention = new RegExp(String.raw`\b(?:${held}|${asked}|(?=${functionKey}))(${key})\b`, 'gi');
const mostKeys = 8;

/** What an element tells a screen reader besides its content. */
function hintsOf(element: Element): string[] {
  const names = ['aria-label', 'aria-description', 'aria-keyshortcuts', 'title', 'placeholder'];
  return [
    ...names.flatMap(name => element.getAttribute(name) ?? []),
    ...referencesOf(element, 'aria-describedby').map(textOf),
  ];
}

function renderedNodes(): (Element | Text)[] {
  return [...flatNodesOf(document.body ?? document.documentElement)].filter(isRendered);
}

/** The keys that the page mentions, as Playwright names them. `near` is where the focus is held. */
export function keysAdvisedAt(near: Element[]): string[] {
  const texts = renderedNodes().flatMap(node => (node instanceof Text ? node.data : []));
  const advice = [...near.flatMap(hintsOf), ...texts].join(' ');
  const keys = [...advice.matchAll(mention)].map(([, held = '', last = '']) => {
    const names = held.toLowerCase().match(new RegExp(modifier, 'g')) ?? [];
    const main = last.toLowerCase().replace(/^.(?=.)/, first => first.toUpperCase());
    return [...names.map(name => modifiers[name]), main].join('+');
  });
  return unique(keys).slice(0, mostKeys);
}

/** Advice in another language may name a key in words that we do not know. */
export function mayMissAdvice(): boolean {
  return renderedNodes().some(node => node instanceof Element && !isEnglish(node));
}
