import {hasVisibleBox} from '../../dom/visibility.page.js';
import {allElements} from '../../dom/walk.page.js';

const visibleThings =
  'img, svg, canvas, video, audio, iframe, frame, object, embed, input, button, select, textarea, ' +
  'a[href], [role], math';
const spinners = '[role=status], [role=progressbar], body svg[aria-hidden=true]';
const loadingNotice = /^(loading|please wait)\W*$/i;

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
  return !allElements().some(element => isContent(element) && hasVisibleBox(element));
}
