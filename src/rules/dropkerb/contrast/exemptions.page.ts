import {referencesOf, textOf} from '../../../dom/elements.page.js';
import {nearest} from '../../../dom/flat-tree.page.js';
import {labelsOf} from '../../../dom/label-index.page.js';
import {hasIconFont} from '../../../dom/texts.page.js';
import type {DocumentCache} from '../../document-cache.page.js';

export const letterOrDigit = /[\p{L}\p{N}]/gu;

const disabled = ':disabled, [aria-disabled="true" i]';
const widgets =
  'a[href], button, input, select, textarea, fieldset, details, summary, [role], [tabindex]';
/** Not `text-brand` or `btn-brand`, which only name a colour. */
const logoClass = /(^|\s)((app|header|nav|navbar|sidebar|site)[-_]*)?(brand|logo)(\s|$)/i;

/** Gives a test for text that is part of a disabled control or group, or labels one. */
export function disabledTest(page: DocumentCache): (element: Element) => boolean {
  const controls = page.selectDeep(disabled).filter(element => element.matches(widgets));
  const holders = new Set<Element>(
    controls.flatMap(control => [
      control,
      ...labelsOf(control),
      ...referencesOf(control, 'aria-labelledby'),
    ]),
  );
  const holderOf = nearest(element => holders.has(element));
  return element => holderOf(element) !== null;
}

/** Whether text says nothing in a human language: signs, an icon font's names, an X for "Close". */
export function isSymbol(text: string, element: Element, style: CSSStyleDeclaration): boolean {
  if (text.search(letterOrDigit) < 0) return true;
  if (hasIconFont(style)) return true;
  if (!isLoneLetter(text, element)) return false;
  const named = element.closest('[aria-label], [aria-labelledby], [title]');
  return named !== null && textOf(named) === text;
}

export function isLoneLetter(text: string, element: Element): boolean {
  return /^[\p{Lu}\p{Ll}]$/u.test(text) && textOf(element) === text;
}

/** A logo or brand name needs no contrast, but only its class says that it is one. */
export function mayBeLogo(element: Element): boolean {
  return logoClass.test(element.closest('a[href]')?.getAttribute('class') ?? '');
}
