import {getterOf, override, type Restore} from '../../dom/override.page.js';
import {remembered} from '../../dom/remember.page.js';

const sizes = [
  'clientWidth',
  'clientHeight',
  'scrollWidth',
  'scrollHeight',
  'scrollLeft',
  'scrollTop',
] as const;

/** As `stillStyles`, for elements' sizes and scroll positions, each of which checks the layout. */
export function stillSizes(): Restore {
  const getters = {};
  for (const name of sizes) {
    const sizeOf = remembered(getterOf(Element.prototype, name));
    Object.defineProperty(getters, name, {
      configurable: true,
      get(this: Element): number {
        return sizeOf(this);
      },
    });
  }
  return override(Element.prototype, getters);
}
