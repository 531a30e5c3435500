import {criterionName} from '../model/wcag.js';
import {clipLegibly} from '../model/wording.js';
import type {Criterion} from './html/shared/data.js';

/** A success criterion by name, with the W3C's page that explains it. */
export function criterionOf(number: string): Criterion {
  const name = criterionName(number);
  if (!name) return {label: clipLegibly(number, 20)};
  const slug = name.toLowerCase().replace(/[(),]/g, '').replaceAll(' ', '-');
  return {
    label: `${number} ${name}`,
    href: `https://www.w3.org/WAI/WCAG22/Understanding/${slug}.html`,
  };
}
