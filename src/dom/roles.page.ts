import {ariaRoles, globalAttributes, newerRoles} from '../model/aria.js';
import {ariaAttributesOf, tokensOf} from './elements.page.js';
import {isExposed, isFocusable} from './exposure.page.js';
import {flatParentOf} from './flat-tree.page.js';
import {memoizeBriefly} from './memoize.page.js';

const synonyms = new Map([
  ['presentation', 'none'],
  ['image', 'img'],
]);

/** HTML-AAM's mapping, as `role: tags`, for elements whose role depends on nothing else. */
const tagRoles = mapOf(`article: article; complementary: aside; blockquote: blockquote;
  button: button; caption: caption; code: code; definition: dd; deletion: del s; dialog: dialog;
  emphasis: em; figure: figure; form: form; group: address details fieldset hgroup optgroup;
  heading: h1 h2 h3 h4 h5 h6; img: img; insertion: ins; list: ul ol menu; listbox: datalist;
  listitem: li; main: main; math: math; meter: meter; navigation: nav; option: option;
  paragraph: p; progressbar: progress; region: section; row: tr; rowgroup: thead tbody tfoot;
  search: search; separator: hr; status: output; strong: strong; subscript: sub; superscript: sup;
  table: table; term: dfn dt; textbox: textarea; time: time; banner: header; contentinfo: footer;
  generic: a b bdi bdo body data div i pre q samp small span u`);
const inputRoles = mapOf(`button: button image reset submit; checkbox: checkbox; radio: radio;
  searchbox: search; slider: range; spinbutton: number; textbox: email tel text url`);

function mapOf(table: string): Map<string, string> {
  return new Map(
    table.split(';').flatMap(entry => {
      const [role = '', ...names] = entry.trim().split(/[:\s]+/);
      return names.map(name => [name, role]);
    }),
  );
}

/** The first of its `role` tokens that is a role. */
export function explicitRoleOf(element: Element): string | undefined {
  return tokensOf(element, 'role')
    .map(token => synonyms.get(token.toLowerCase()) ?? token.toLowerCase())
    .find(role => ariaRoles.get(role)?.abstract === false || newerRoles.includes(role));
}

export function implicitRoleOf(element: Element): string | undefined {
  if (element.matches('a[*|href], area[href]')) return 'link';
  if (element instanceof HTMLInputElement) {
    const role = inputRoles.get(element.type);
    return element.list && /^(text|search)box$/.test(role ?? '') ? 'combobox' : role;
  }
  if (element instanceof HTMLSelectElement) {
    return element.multiple || element.size > 1 ? 'listbox' : 'combobox';
  }
  if (element instanceof HTMLTableCellElement) return cellRoleOf(element);
  if (element.matches('section:not([aria-label], [aria-labelledby], [title])')) return 'generic';
  return tagRoles.get(element.localName);
}

function cellRoleOf(cell: HTMLTableCellElement): string {
  if (cell.localName === 'th') return cell.scope.startsWith('row') ? 'rowheader' : 'columnheader';
  const table = cell.closest('table');
  return table && explicitRoleOf(table)?.endsWith('grid') ? 'gridcell' : 'cell';
}

export function isMarkedDecorative(element: Element): boolean {
  const role = explicitRoleOf(element);
  return role === 'none' || (!role && element.matches('img[alt=""]'));
}

/** A browser exposes such an element whatever its markup says of being decoration. */
export function insistsOnExposure(element: Element): boolean {
  // Templates leave empty attributes on images, and browsers keep those images decorative.
  const counts = (name: string): boolean =>
    globalAttributes.has(name) &&
    name !== 'aria-hidden' &&
    (element.hasAttribute('role') || element.getAttribute(name) !== '');
  return isFocusable(element) || ariaAttributesOf(element).some(counts);
}

function inheritsNoRole(element: Element): boolean {
  const parent = element.matches('li, thead, tbody, tfoot, tr, td, th') && flatParentOf(element);
  return (
    !!parent &&
    parent.matches('ul, ol, menu, table, thead, tbody, tfoot, tr') &&
    roleOf(parent) === 'none'
  );
}

/** The semantic role. */
export const roleOf = memoizeBriefly((element: Element): string | undefined => {
  const explicit = explicitRoleOf(element);
  if (explicit && explicit !== 'none') return explicit;
  const isDecorative = isMarkedDecorative(element) || inheritsNoRole(element);
  return isDecorative && !insistsOnExposure(element) ? 'none' : implicitRoleOf(element);
});

/** It is included in the accessibility tree. */
export function isIncluded(element: Element): boolean {
  return roleOf(element) !== 'none' && isExposed(element);
}
