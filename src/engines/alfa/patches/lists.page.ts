// Alfa's lists are linked and lazy, so what is cheap on an array takes a walk through all of one.

import {Feature} from '@siteimprove/alfa-aria';
import {Element as AlfaElement, Namespace} from '@siteimprove/alfa-dom';
import {Lazy} from '@siteimprove/alfa-lazy';
import {Cons, Sequence} from '@siteimprove/alfa-sequence';
import {override, type Restore} from '../../../dom/override.page.js';
import {getOrInsert} from '../../../model/collections.js';

/** Keeps a scan's time in step with the length of a page's lists. */
export function* speedUpLists(): Generator<Restore> {
  yield speedUpIncludes();
  const listItem = Feature.from(Namespace.HTML, 'li').getUnsafe();
  // It counts an item's siblings for its place in the list, which no rule reads.
  yield override(listItem, {attributes: () => []});
}

/** For work that builds a long list by appending: each list shares the array of the one before. */
export function speedUpAppend(): Restore {
  const arrays = new WeakMap<object, {items: unknown[]; length: number}>();
  return override(Cons.prototype, {
    append(value: unknown): Sequence<unknown> {
      const known = arrays.get(this);
      const items = known && known.length === known.items.length ? known.items : [...this];
      const length = items.push(value);
      const longer = Cons.of(
        items[0],
        Lazy.of(() => Sequence.from(items.slice(1, length))),
      );
      arrays.set(longer, {items, length});
      return longer;
    },
  });
}

/** The rule on visible focus asks of many elements whether the list of tabbable ones holds them. */
function speedUpIncludes(): Restore {
  const {includes} = Cons.prototype;
  const members = new WeakMap<object, Set<unknown>>();
  return override(Cons.prototype, {
    includes(value: unknown): boolean {
      // An element equals only itself.
      if (!AlfaElement.isElement(value)) return includes.call(this, value);
      const known = getOrInsert(members, this, () => new Set(this));
      return known.has(value);
    },
  });
}
