import {colourOf} from '../../dom/colours.page.js';
import {override, type Restore} from '../../dom/override.page.js';

interface ElementWrapper {
  element: Element;
  elementHasAttribute(name: string): boolean;
  getElementStyleProperty(name: string, pseudo: string | null): string;
  hasCSSRules(): boolean;
}

export interface PageWrapper {
  createQWElement(element: Element): ElementWrapper;
  getElements(selector: string): ElementWrapper[];
}

/** QualWeb takes an element with this attribute to lie outside the main document. */
const frameAttribute = '_documentSelector';
const ownAttributes = ['qw-selector', 'qw-css-rules', frameAttribute];
const modernColour = /\b(?:(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;

/** Changes, for good, the classes through which QualWeb's rules read the page. */
export function patchWrappers(page: PageWrapper): void {
  // Each frame gets a run of its own.
  override(Object.getPrototypeOf(page), {processIframes(): void {}});
  const wrapper: ElementWrapper = Object.getPrototypeOf(
    page.createQWElement(document.documentElement),
  );
  const {elementHasAttribute, getElementStyleProperty} = wrapper;
  override(wrapper, {
    // Its own excerpts reload images and break Trusted Types, and its pointers stop at shadow roots.
    getElementHtmlCode(): Element {
      return this.element;
    },
    // Its contrast rules throw on most other notations, and misread the rest.
    getElementStyleProperty(name: string, pseudo: string | null): string {
      const value = getElementStyleProperty.call(this, name, pseudo);
      return /^(color|background)/.test(name) ? value.replace(modernColour, asRgb) : value;
    },
    // One rule asks for an attribute that is kept out of the page.
    elementHasAttribute(name: string): boolean {
      return name === 'qw-css-rules' ? this.hasCSSRules() : elementHasAttribute.call(this, name);
    },
  });
}

/** QualWeb keeps its notes on elements in attributes, which the page would see. */
export function keepAttributesOutOfPage(): Restore {
  const attributes = new Map(ownAttributes.map(name => [name, new WeakMap<Element, string>()]));
  const isFrame = window !== window.top;
  const {getAttribute, setAttribute} = Element.prototype;
  return override(Element.prototype, {
    getAttribute(name: string): string | null {
      const values = attributes.get(name);
      if (!values) return getAttribute.call(this, name);
      return values.get(this) ?? (isFrame && name === frameAttribute ? 'iframe ' : null);
    },
    setAttribute(name: string, value: string): void {
      if (!attributes.get(name)?.set(this, value)) setAttribute.call(this, name, value);
    },
  });
}

function asRgb(css: string): string {
  const [red, green, blue, alpha] = colourOf(css);
  const channels = [red, green, blue].map(Math.round).join(', ');
  return alpha === 1 ? `rgb(${channels})` : `rgba(${channels}, ${alpha.toFixed(2)})`;
}
