import {clip} from '../model/text.js';

const escapes: Record<string, string> = {
  '&': '&amp;',
  '"': '&quot;',
  '<': '&lt;',
  '>': '&gt;',
  '\u00a0': '&nbsp;',
};

/** The start of `outerHTML`, without the cost of serialising all that the element holds. */
export function startTagOf(element: Element): string {
  const name = element.localName;
  let tag = `<${element.prefix ? element.tagName : name}`;
  for (const attribute of element.attributes) {
    const value = attribute.value.replace(/[&"<>\u00a0]/g, found => escapes[found] ?? found);
    tag += ` ${attribute.name}="${value}"`;
  }
  return `${tag}>`;
}

/** An element's markup as native results quote it. */
export function excerptOf(element: Element): string {
  return clip(element.outerHTML, 500);
}
