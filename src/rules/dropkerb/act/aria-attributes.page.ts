// States and properties: that they exist, have valid values, and suit their element's role.
import {
  ariaAttributes,
  ariaAttributesOf,
  ariaRoles,
  globalAttributes,
  newerAttributes,
} from '../../../dom/aria.page.js';
import {isExposed, isFocusable, isRendered, isTrue} from '../../../dom/exposure.page.js';
import {
  explicitRoleOf,
  implicitRoleOf,
  isCustom,
  isIncluded,
  roleOf,
} from '../../../dom/roles.page.js';
import type {Reading} from '../../reading.page.js';
import type {Verdict} from '../../rule.page.js';
import {actRule, doubt, everywhere} from './act-rule.page.js';

/** The role whose attributes "ARIA in HTML" allows on elements that have none. */
const borrowedRoles = Object.entries({
  'audio, video': 'application',
  'input:not([type=color i]), [contenteditable]:read-write': 'textbox',
  summary: 'button',
});

/** Attributes whose state the element has by itself. */
const nativeStates: Partial<Record<string, string>> = {
  'aria-checked': 'input[type=checkbox i], input[type=radio i]',
  'aria-valuenow': 'input, meter, progress',
  'aria-expanded': 'select',
};

const withAria = (page: Reading): Element[] =>
  everywhere(page, '*').filter(element => ariaAttributesOf(element).length > 0);
const allAriaUsers = (page: Reading): Element[] => page.recall(withAria, page);
const ariaUsers = (page: Reading): Element[] =>
  allAriaUsers(page).filter(one => one instanceof HTMLElement || one instanceof SVGElement);

function listing(problem: string, names: string[]): string | undefined {
  return names.length > 0 ? `${problem}: ${names.join(', ')}.` : undefined;
}

/** A script may yet mend what is not shown, as it does a template. */
function certainIfRendered(element: Element, what: string | undefined): Verdict {
  return what && (isRendered(element) ? what : doubt(what));
}

function isValid(name: string, written: string): boolean {
  const {type, values = [], allowundefined} = ariaAttributes.get(name) ?? {};
  const value = written.trim().toLowerCase();
  const isListed = (token: string): boolean => values.map(String).includes(token);
  if (value === '') return true;
  switch (type) {
    case 'boolean':
      return /^(true|false)$/.test(value) || (value === 'undefined' && allowundefined === true);
    case 'tristate':
      return /^(true|false|mixed|undefined)$/.test(value);
    case 'integer':
      return /^[+-]?\d+$/.test(value);
    case 'number':
      return Number.isFinite(Number(value));
    case 'token':
      return isListed(value);
    case 'tokenlist':
      return value.split(/\s+/).every(isListed);
    default:
      return true;
  }
}

function unsupportedOn(element: Element): string[] {
  const role = roleOf(element) ?? 'generic';
  // A custom element may have a role that no markup shows.
  if (role === 'generic' && element.localName.includes('-')) return [];
  const borrowed = role === 'generic' && borrowedRoles.find(([tags]) => element.matches(tags))?.[1];
  const props = ariaRoles.get(borrowed || role)?.props;
  if (!props) return [];
  // A separator has a value only if it can be moved.
  const isFixed = role === 'separator' && !isFocusable(element);
  const isSupported = (name: string): boolean =>
    name in props && !(isFixed && name.startsWith('aria-value'));
  return ariaAttributesOf(element).filter(
    name => ariaAttributes.get(name) && !globalAttributes.has(name) && !isSupported(name),
  );
}

function prohibitedOn(element: Element, role: string | undefined): string[] {
  const isNameless = role === 'none' || ariaRoles.get(role ?? '')?.prohibitedProps.length;
  const prohibited = [
    ...(isNameless ? ['label', 'labelledby', 'braillelabel'] : []),
    ...(role === 'generic' || role === 'none' ? ['roledescription', 'brailleroledescription'] : []),
  ];
  return prohibited.map(name => `aria-${name}`).filter(name => element.getAttribute(name)?.trim());
}

function lackedBy(element: Element, role: string): string[] {
  const required = Object.keys(ariaRoles.get(role)?.requiredProps ?? {});
  if (role === 'separator' && isFocusable(element)) required.push('aria-valuenow');
  const isExcused = (name: string): boolean =>
    name === 'aria-selected' ||
    (name === 'aria-controls' && role === 'combobox' && !isTrue(element, 'aria-expanded')) ||
    element.matches(nativeStates[name] ?? ':not(*)');
  return required.filter(name => !element.getAttribute(name)?.trim() && !isExcused(name));
}

export const ariaAttributeRules = [
  actRule({
    id: 'aria-unknown',
    summary: 'An aria- attribute is not defined in WAI-ARIA.',
    wcag: ['4.1.2'],
    slow: true,
    candidates: allAriaUsers,
    judge(element) {
      const unknown = ariaAttributesOf(element).filter(
        name => !ariaAttributes.get(name) && !newerAttributes.includes(name),
      );
      return certainIfRendered(element, listing('Not defined in WAI-ARIA', unknown));
    },
  }),
  actRule({
    id: 'aria-value',
    summary: 'An ARIA attribute has a value that its type does not allow.',
    wcag: ['4.1.2'],
    slow: true,
    candidates: ariaUsers,
    judge(element) {
      const wrong = ariaAttributesOf(element).filter(
        name => !isValid(name, element.getAttribute(name) ?? ''),
      );
      return certainIfRendered(element, listing('The value is not valid for', wrong));
    },
  }),
  actRule({
    id: 'aria-unsupported',
    summary: "An ARIA attribute is not supported by the element's role.",
    wcag: ['4.1.2'],
    slow: true,
    candidates: ariaUsers,
    judge: element =>
      isIncluded(element) && listing('Its role does not support', unsupportedOn(element)),
  }),
  actRule({
    id: 'aria-prohibited',
    summary: "A label or role description is prohibited on the element's role.",
    slow: true,
    candidates: ariaUsers,
    judge(element) {
      if (!isExposed(element)) return false;
      const role = explicitRoleOf(element) ?? roleOf(element);
      const names = prohibitedOn(element, role);
      const what = listing(`The role ${role} prohibits`, names);
      // A spoken label makes browsers set the role `none` aside, and may suit the role that is left.
      const isSetAside = role === 'none' && !names.some(name => name.includes('braille'));
      // Browsers make a text box of what can be edited.
      const isEditor = element.matches('[contenteditable]:read-write');
      return what && (isSetAside || isEditor) ? doubt(what) : what;
    },
  }),
  actRule({
    id: 'aria-required',
    summary: 'The element lacks an ARIA attribute that its role requires.',
    wcag: ['4.1.2'],
    slow: true,
    candidates: '[role]',
    judge(element) {
      const role = explicitRoleOf(element);
      if (!role || role === implicitRoleOf(element) || !isIncluded(element)) return false;
      const what = listing(`The role ${role} requires`, lackedBy(element, role));
      return what && isCustom(element) ? doubt(what) : what;
    },
  }),
];
