import {refreshOf} from '../../dom/refresh.page.js';
import {hasVisibleBox} from '../../dom/visibility.page.js';
import {allRoots, selectAll} from '../../dom/walk.page.js';
import type {Outline} from '../../model/outline.js';
import {outline} from './outline.page.js';

export interface PageFacts {
  title: string;
  contentType: string;
  /** The HTML has been parsed to its end. */
  parsed: boolean;
  outline: Outline;
  /** The URLs of the style sheets for print or other screens, and the scripts that have an element. */
  files: {unusedSheets: string[]; scripts: {url: string; isAsync: boolean}[]};
  /** Where a `meta` refresh without delay should have sent the visitor. */
  forwardsTo: string | null;
  /** An XML document that the browser gave up on. */
  malformed: boolean;
  /** Of the first password field that shows: whether it is in a banner or sidebar, and the text around its form. */
  passwordForm: {isAside: boolean; otherTextLength: number} | null;
}

export function facts(): PageFacts {
  const roots = allRoots();
  const shown = (selector: string): Element | undefined =>
    selectAll(selector, roots).find(hasVisibleBox);
  const refresh = refreshOf();
  return {
    title: document.title,
    contentType: document.contentType,
    parsed: document.readyState !== 'loading',
    outline: outline(),
    files: namedFiles(),
    forwardsTo: refresh?.seconds === 0 && refresh.leaves ? refresh.url : null,
    malformed:
      document.contentType !== 'text/html' && document.querySelector('parsererror') !== null,
    passwordForm: passwordFormOf(shown('input[type=password]')),
  };
}

function namedFiles(): PageFacts['files'] {
  const sheets = [...document.querySelectorAll<HTMLLinkElement>('link[rel~=stylesheet i]')];
  return {
    unusedSheets: sheets
      .filter(({media, relList}) => relList.contains('alternate') || !matchMedia(media).matches)
      .map(({href}) => href),
    scripts: [...document.scripts]
      .filter(({src}) => src.startsWith('http'))
      .map(({src, async}) => ({url: src, isAsync: async})),
  };
}

function passwordFormOf(field: Element | undefined): PageFacts['passwordForm'] {
  if (!field) return null;
  const lengthOf = (part: Element | null): number =>
    (part as HTMLElement | null)?.innerText.length ?? 0;
  const content = document.querySelector('main, [role=main]') ?? document.body;
  return {
    isAside: field.closest('header, nav, aside, footer') !== null,
    otherTextLength: lengthOf(content) - lengthOf(field.closest('form')),
  };
}
