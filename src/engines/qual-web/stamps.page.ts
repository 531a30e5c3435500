import {override, type Restore} from '../../dom/override.page.js';

/** QualWeb takes an element with this stamp to lie outside the main document. */
const nestedStamp = '_documentSelector';
const stampNames = ['qw-selector', 'qw-css-rules', nestedStamp];

/** Keeps the attributes that QualWeb puts on elements out of the page. */
export function keepStampsAside(): Restore {
  const stamps = new Map(stampNames.map(name => [name, new WeakMap<Element, string>()]));
  const isFrame = window !== window.top;
  const {getAttribute, setAttribute} = Element.prototype;
  return override(Element.prototype, {
    getAttribute(name: string): string | null {
      const values = stamps.get(name);
      if (!values) return getAttribute.call(this, name);
      return values.get(this) ?? (isFrame && name === nestedStamp ? 'iframe ' : null);
    },
    setAttribute(name: string, value: string): void {
      if (!stamps.get(name)?.set(this, value)) setAttribute.call(this, name, value);
    },
  });
}
