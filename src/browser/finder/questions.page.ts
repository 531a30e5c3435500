import {allElements} from '../../dom/walk.page.js';
import {comparable} from '../../model/text.js';
import type {ElementDetails, ElementQuery, ElementSerial, FinderApi} from './api.page.js';
import {elementText} from './element-text.page.js';

const inParts =
  'audio, video, [type=date], [type=time], [type=datetime-local], [type=month], [type=week]';
const documentId = Math.random();
const serials = new WeakMap<Element, number>();
let serialCount = 0;

export function find(query: ElementQuery | 'focused'): Element | undefined {
  if (query === 'focused') return activeElement();
  const {css, which, index} = query;
  const wanted = comparable(which);
  return candidates(css).filter(
    element => wanted === '' || elementText(element).toLowerCase().includes(wanted),
  )[index];
}

export function questionsAbout(element: Element): FinderApi {
  return {
    details: () => detailsOf(element),
    candidateTexts: css => candidates(css).map(elementText),
    focused,
    renderedText,
  };
}

function candidates(css: string): Element[] {
  return allElements().filter(element => element.matches(css));
}

function detailsOf(element: Element): ElementDetails {
  const options = element instanceof HTMLSelectElement ? [...element.options] : [];
  return {
    ...serialOf(element),
    tagName: element.tagName.toUpperCase(),
    text: elementText(element),
    attributes: Object.fromEntries(
      element.getAttributeNames().map(name => [name, element.getAttribute(name) ?? '']),
    ),
    origin: location.protocol === 'file:' ? 'file://' : origin,
    disabled: element.matches(':disabled, [aria-disabled=true]'),
    checked: element.matches(':checked, [aria-checked=true]'),
    hasValue: Boolean((element as HTMLInputElement).value ?? element.textContent),
    masked: /disc|circle|square/.test(
      getComputedStyle(element).getPropertyValue('-webkit-text-security'),
    ),
    options: options.map(({text, value, label}) => ({text, value, label})),
  };
}

function serialOf(element: Element): ElementSerial {
  const serial = serials.get(element) ?? serialCount++;
  serials.set(element, serial);
  return {documentId, serial};
}

function activeElement(): Element | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element ?? undefined;
}

function focused(): ReturnType<FinderApi['focused']> {
  const element = activeElement();
  if (!element) return null;
  if (element === document.body) return 'body';
  const root = element.getRootNode() as Document | ShadowRoot;
  const current =
    root.getElementById(element.getAttribute('aria-activedescendant') ?? '') ??
    (element instanceof HTMLSelectElement ? element.selectedOptions[0] : undefined) ??
    element;
  return {
    tagName: current.tagName.toUpperCase(),
    text: elementText(current),
    hasParts: current.matches(inParts),
    ...serialOf(current),
  };
}

function renderedText(): string {
  const shadowChildren = allElements().flatMap(element => [
    ...(element.shadowRoot?.children ?? []),
  ]);
  const shown = shadowChildren.filter(child => child.checkVisibility());
  return [document.body, ...shown].map(part => (part as HTMLElement | null)?.innerText).join('\n');
}
