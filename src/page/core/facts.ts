import type {PageFacts} from '../../model/page/core-api.js';
import {refreshOf} from '../dom/refresh.js';
import {allElements, allRoots} from '../dom/walk.js';
import {isRendered} from './describe.js';

const visibleThings =
  'img, svg, canvas, video, audio, iframe, frame, object, embed, input, button, select, textarea, ' +
  'a[href], [role], math';
const spinners = '[role=status], [role=progressbar], body svg[aria-hidden=true]';
const loadingNotice = /^(loading|please wait)\W*$/i;

export function facts(): PageFacts {
  const roots = allRoots();
  const shown = (selector: string): Element | undefined =>
    roots.flatMap(root => [...root.querySelectorAll(selector)]).find(isRendered);
  const refresh = refreshOf();
  return {
    title: document.title,
    contentType: document.contentType,
    parsed: document.readyState !== 'loading',
    blank: isBlank(),
    forwardsTo: refresh?.seconds === 0 && refresh.leaves ? refresh.url : null,
    malformed:
      document.contentType !== 'text/html' && document.querySelector('parsererror') !== null,
    passwordForm: passwordFormOf(shown('input[type=password]')),
    hasModalDialog: shown('dialog:modal, [aria-modal=true]:not([aria-hidden=true])') !== undefined,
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

/** Whether the page shows nothing, or nothing but a notice that it is loading. */
export function isBlank(): boolean {
  const text = (document.body?.innerText ?? document.documentElement?.textContent ?? '').trim();
  if (text && !loadingNotice.test(text)) return false;
  const isContent = (element: Element): boolean =>
    (element.matches(visibleThings) && !element.closest(spinners)) ||
    [...(element.shadowRoot?.childNodes ?? [])].some(
      node => node instanceof Text && node.data.trim(),
    ) ||
    (element instanceof HTMLElement &&
      element.getRootNode() !== document &&
      element.innerText.trim() !== '');
  return !allElements().some(element => isContent(element) && isRendered(element));
}
