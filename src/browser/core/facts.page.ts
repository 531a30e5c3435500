import {refreshOf} from '../../dom/refresh.page.js';
import {allRoots} from '../../dom/walk.page.js';
import type {PageFacts} from './api.page.js';
import {isRendered} from './describe.page.js';
import {outline} from './outline.page.js';

export function facts(): PageFacts {
  const roots = allRoots();
  const shown = (selector: string): Element | undefined =>
    roots.flatMap(root => [...root.querySelectorAll(selector)]).find(isRendered);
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
    hasModalDialog: shown('dialog:modal, [aria-modal=true]:not([aria-hidden=true])') !== undefined,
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
