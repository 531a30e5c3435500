import {memoize} from '../../dom/memoize.page.js';
import {override, type Restore} from '../../dom/override.page.js';

/**
 * Engines ask for the same styles, of ancestors above all, over and over. This has the browser give
 * each value once, so it suits only work that neither yields to the page nor changes it.
 */
export function cacheStyles(): Restore {
  const computedStyle = getComputedStyle;
  const stylesAt = memoize((pseudo: string | null) =>
    memoize((element: Element) => new CachedStyle(computedStyle(element, pseudo))),
  );
  const ownStyle = stylesAt(null);
  return override(globalThis, {
    getComputedStyle: (element: Element, pseudo?: string | null) =>
      pseudo ? stylesAt(pseudo)(element) : ownStyle(element),
  });
}

class CachedStyle {
  readonly values = new Map<string, string>();

  constructor(readonly live: CSSStyleDeclaration) {}

  getPropertyValue(name: string): string {
    let value = this.values.get(name);
    if (value === undefined) {
      value = this.live.getPropertyValue(name);
      this.values.set(name, value);
    }
    return value;
  }
}

// There are hundreds of named properties, so each gets its getter when it is first asked for.
Object.setPrototypeOf(
  CachedStyle.prototype,
  new Proxy(
    {},
    {
      get(_target, name: string, style: CachedStyle) {
        Object.defineProperty(CachedStyle.prototype, name, {get: getterFor(name)});
        return Reflect.get(style, name);
      },
    },
  ),
);

function getterFor(name: string): (this: CachedStyle) => unknown {
  const key = `.${String(name)}`;
  return function () {
    const value = this.values.get(key) ?? Reflect.get(this.live, name);
    if (typeof value === 'function') return value.bind(this.live);
    this.values.set(key, value);
    return value;
  };
}
