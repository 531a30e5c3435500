import {textOf} from '../../../dom/elements.page.js';
import {hasIconFont} from '../../../dom/texts.page.js';
import {linksHome} from '../shared/home-links.page.js';

export const letterOrDigit = /[\p{L}\p{N}]/gu;

/** Not `text-brand` or `btn-brand`, which only name a colour. */
const logoClass = /(^|\s)((app|header|nav|navbar|sidebar|site)[-_]*)?(brand|logo)(\s|$)/i;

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

/** A logo or brand name needs no contrast. */
export function isLogo(element: Element): boolean {
  return mayBeLogo(element) && linksHome(element);
}

/** Only its class says that it is one. */
export function mayBeLogo(element: Element): boolean {
  return logoClass.test(element.closest('a[href]')?.getAttribute('class') ?? '');
}
