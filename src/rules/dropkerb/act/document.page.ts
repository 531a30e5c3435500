// What a document says of itself.

import {isXmlView, pageElement} from '../../../dom/languages.page.js';
import {refreshOf} from '../../../dom/refresh.page.js';
import {actRule} from './act-rule.page.js';

const twentyHours = 72_000;

export function wholePage(): Element[] {
  return [pageElement() ?? []].flat();
}

/** Engines ask these too for a title and a language. */
function isNoPage(): boolean {
  return window !== top || isXmlView();
}

function refreshing(): Element[] {
  return [refreshOf()?.element ?? []].flat();
}

function delay(): number {
  return refreshOf()?.seconds ?? 0;
}

/** A setting of a viewport as browsers read it: the last one counts, and a stray word is 0. */
function viewportSetting(meta: Element, key: string): number | undefined {
  const pattern = new RegExp(`(?:^|[\\s,;])${key}\\s*=\\s*([^\\s,;]*)`, 'g');
  const value = [...(meta.getAttribute('content') ?? '').toLowerCase().matchAll(pattern)].at(
    -1,
  )?.[1];
  if (value === undefined) return undefined;
  if (value === 'device-width' || value === 'device-height') return 10;
  return value === 'yes' ? 1 : Number.parseFloat(value) || 0;
}

export const documentRules = [
  actRule({
    id: 'page-title',
    summary: 'The page has no title, or its first title is blank.',
    wcag: ['2.4.2'],
    candidates: ':root',
    judge: () => pageElement() && !document.title.trim(),
    clears: isNoPage,
  }),
  actRule({
    id: 'page-language',
    summary: 'The html element has no lang attribute, or a blank one.',
    wcag: ['3.1.1'],
    candidates: ':root',
    judge: root =>
      pageElement() && document.contentType === 'text/html' && !root.getAttribute('lang')?.trim(),
    clears: isNoPage,
  }),
  actRule({
    id: 'viewport-zoom',
    summary: 'The viewport cannot be zoomed to twice its size.',
    wcag: ['1.4.4'],
    slow: true,
    candidates: 'meta[name=viewport i]',
    judge(meta) {
      const most = viewportSetting(meta, 'maximum-scale') ?? -1;
      const isLocked = Math.abs(viewportSetting(meta, 'user-scalable') ?? 1) < 1;
      return window === top && (isLocked || (most >= 0 && most < 2));
    },
  }),
  actRule({
    id: 'refresh-timed',
    summary: 'The page refreshes or redirects after a delay of up to 20 hours.',
    wcag: ['2.2.1'],
    candidates: 'meta[http-equiv=refresh i]',
    judge: meta => refreshing().includes(meta) && delay() > 0 && delay() <= twentyHours,
    // Browsers obey only the first that is valid.
    clears: meta => !refreshing().includes(meta),
  }),
  actRule({
    id: 'refresh-delayed',
    summary: 'The page refreshes or redirects after a delay.',
    wcag: ['2.2.4', '3.2.5'],
    slow: true,
    candidates: refreshing,
    judge: () => delay() > 0,
  }),
];
