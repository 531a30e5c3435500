import {counted, grouped} from '../../../model/wording.js';
import {html, type Markup} from '../shared/markup.js';

/** The element that the markup describes. */
export function build<Built extends Element = HTMLElement>(markup: Markup): Built {
  const template = document.createElement('template');
  template.innerHTML = markup.text;
  return document.adoptNode(template.content.firstElementChild as Built);
}

/** A list that renders its first items now, and `step` more each time that its button is pressed. */
export function pagedList<Item>(
  items: Item[],
  {first, step}: {first: number; step: number},
  render: (item: Item) => HTMLElement,
): HTMLElement {
  const list = build(html`<ul class="rows"></ul>`);
  const footer = build(
    html`<p class="pager"><span class="muted"></span><button type="button"></button></p>`,
  );
  const [note, button] = footer.children as unknown as [HTMLElement, HTMLElement];
  const extend = (count: number): HTMLElement | undefined => {
    const start = list.childElementCount;
    const added = items.slice(start, start + count).map(render);
    list.append(...added);
    const rest = items.length - list.childElementCount;
    note.textContent = `${grouped(list.childElementCount)} of ${grouped(items.length)} shown`;
    button.textContent = `Show ${Math.min(rest, step)} more`;
    footer.hidden = rest === 0;
    return added[0];
  };
  button.addEventListener('click', () => extend(step)?.focus());
  extend(first);
  const whole = build(html`<div></div>`);
  whole.append(list, footer);
  return whole;
}

/** `12 pages`, or `3 of 12 pages` if a filter hides some. */
export function tallyText(shown: number, total: number, noun: string): string {
  return `${shown < total ? `${grouped(shown)} of ` : ''}${counted(total, noun)}`;
}

/** The text is selected too: a page served without HTTPS has only the older way to copy. */
export async function copyText(source: Element): Promise<boolean> {
  getSelection()?.selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent ?? '');
    return true;
  } catch {
    return document.execCommand('copy');
  }
}
