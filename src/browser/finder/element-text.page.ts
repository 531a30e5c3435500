import {referencesOf} from '../../dom/elements.page.js';
import {collapseWhitespace} from '../../model/text.js';

/** The text by which acts find an element: its labels, then its own text. */
export function elementText(element: Element): string {
  if (element.matches('a, button, input, select, textarea')) {
    return collapseWhitespace(
      [legendOf(element), ...labelsOf(element), ownText(element)].join(' '),
    );
  }
  const list =
    element instanceof HTMLOptionElement && element.index === 0 && element.closest('select');
  return collapseWhitespace(`${element.textContent} ${list ? elementText(list) : ''}`);
}

function legendOf(element: Element): string {
  const fieldset = element.closest('fieldset');
  if (fieldset?.querySelector('input') !== element) return '';
  return fieldset.querySelector('legend')?.textContent ?? '';
}

function labelsOf(element: Element): string[] {
  const referenced = ['aria-labelledby', 'aria-describedby']
    .flatMap(name => referencesOf(element, name))
    .map(({textContent}) => textContent);
  const labels = [...((element as HTMLInputElement).labels ?? [])].map(label => label.textContent);
  return [...labels, element.getAttribute('aria-label') ?? '', ...referenced];
}

function ownText(element: Element): string {
  if (element instanceof HTMLInputElement) return element.type === 'submit' ? element.value : '';
  return element.matches('a, button') ? element.textContent : '';
}
