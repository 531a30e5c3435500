import {override, type Restore} from '../../dom/override.page.js';

/** Pour tries wider text spacing with a `style` element. No observer or CSP sees an adopted sheet. */
export function adoptStyleProbes(): Restore {
  const root = document.documentElement;
  return override(root, {
    append(node: Element) {
      if (node.localName !== 'style') return Element.prototype.append.call(root, node);
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(node.textContent ?? '');
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
      node.remove = () => {
        document.adoptedStyleSheets = document.adoptedStyleSheets.filter(one => one !== sheet);
      };
    },
  });
}
