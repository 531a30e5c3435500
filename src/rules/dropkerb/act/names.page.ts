// Elements that must have a name.
import {isKindOf} from '../../../dom/aria.page.js';
import {isExposed, isSummary, statedTabIndexOf} from '../../../dom/exposure.page.js';
import {someIn} from '../../../dom/flat-tree.page.js';
import {nameOf} from '../../../dom/names.page.js';
import {
  explicitRoleOf,
  isCustom,
  isIncluded,
  isMarkedDecorative,
  roleOf,
} from '../../../dom/roles.page.js';
import {isVisibleText} from '../../../dom/visibility.page.js';
import type {PageRule} from '../../rule.page.js';
import {actRule, doubt} from './act-rule.page.js';

const fieldRoles =
  /^(checkbox|combobox|listbox|menuitem(checkbox|radio)|radio|searchbox|slider|spinbutton|switch|textbox)$/;
const mediaExtension =
  /\.(a?png|avif|bmp|gif|jpe?g|svg|webp|aac|flac|m4[av]|mp[34]|og[agv]|wav|webm)$/i;

function nameRule(
  id: string,
  noun: string,
  wcag: string[],
  candidates: string,
  applies: (element: Element, role: string | undefined) => boolean,
): PageRule {
  return actRule({
    id,
    summary: `The ${noun} has no accessible name.`,
    wcag,
    slow: true,
    candidates,
    judge(element) {
      if (!isIncluded(element) || !applies(element, roleOf(element)) || nameOf(element))
        return false;
      const isOpaque = someIn(
        element,
        node => isCustom(node) && !node.shadowRoot && isExposed(node),
      );
      return !isOpaque || doubt('A custom element may name it in a way that markup does not show.');
    },
  });
}

function isImageButton(element: Element): boolean {
  return element.matches('input[type=image i]');
}

/** Whether it shows an image or plays a recording, and not a document or its fallback content. */
function embedsMedia({contentDocument, data, type, childNodes}: HTMLObjectElement): boolean {
  const [fetched] = performance.getEntriesByName(data) as PerformanceResourceTiming[];
  const showsFallback = [...childNodes].some(node =>
    node instanceof Element ? node.checkVisibility() : isVisibleText(node),
  );
  if (!data || showsFallback || (fetched?.responseStatus ?? 0) >= 400) return false;
  const inline = /^data:([^,]*)/.exec(data)?.[1];
  const known = contentDocument?.contentType || fetched?.contentType || inline || type;
  if (known) return /^(image|audio|video)\//i.test(known);
  return mediaExtension.test(URL.parse(data)?.pathname ?? '');
}

export const nameRules = [
  nameRule(
    'image-name',
    'image',
    ['1.1.1'],
    'img, [role]',
    (element, role) =>
      element instanceof HTMLImageElement || (role === 'img' && element instanceof HTMLElement),
  ),
  nameRule(
    'graphic-name',
    'graphic',
    ['1.1.1'],
    'svg[role], svg [role]',
    (element, role = '') =>
      element instanceof SVGElement && /^(img|graphics-document|graphics-symbol)$/.test(role),
  ),
  nameRule('image-button-name', 'image button', ['1.1.1', '4.1.2'], 'input', isImageButton),
  nameRule(
    'object-name',
    'embedded image or recording',
    ['1.1.1'],
    'object',
    element =>
      element instanceof HTMLObjectElement && !explicitRoleOf(element) && embedsMedia(element),
  ),
  nameRule(
    'button-name',
    'button',
    ['4.1.2'],
    'button, input, [role]',
    (element, role) => role === 'button' && !isImageButton(element),
  ),
  nameRule(
    'summary-name',
    'summary',
    ['4.1.2'],
    'summary',
    (element, role) => !role && isSummary(element),
  ),
  nameRule('menu-item-name', 'menu item', ['4.1.2'], '[role]', (_, role) => role === 'menuitem'),
  nameRule('link-name', 'link', ['2.4.4', '4.1.2'], 'a, area, [role]', (_, role) =>
    isKindOf(role, 'link'),
  ),
  nameRule(
    'field-name',
    'form field',
    ['1.3.1', '4.1.2'],
    'input, select, textarea, [role]',
    (element, role) =>
      // Inputs for dates, colours, files and passwords have no role.
      role ? fieldRoles.test(role) : element instanceof HTMLInputElement,
  ),
  nameRule(
    'frame-name',
    'frame',
    ['4.1.2'],
    'iframe',
    element => !(statedTabIndexOf(element) < 0 || isMarkedDecorative(element)),
  ),
  nameRule(
    'heading-name',
    'heading',
    [],
    'h1, h2, h3, h4, h5, h6, [role]',
    (_, role) => role === 'heading',
  ),
];
