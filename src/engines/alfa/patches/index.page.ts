import {Encoder} from '@siteimprove/alfa-encoding';
import {PaintingOrder} from '@siteimprove/alfa-painting-order';
import {Style} from '@siteimprove/alfa-style';
import type {Page} from '@siteimprove/alfa-web';
import {memoize} from '../../../dom/memoize.page.js';
import {override, type Restore, withOverrides, wrap} from '../../../dom/override.page.js';
import {speedUpAppend, speedUpLists} from './lists.page.js';
import {touchingCoversOnly} from './targets.page.js';

/** Spares one scan the work that Alfa would repeat. */
export function* speedUpAlfa(page: Page): Generator<Restore> {
  // Its maps encode a key anew for every look-up.
  yield wrap(Encoder, 'encode', memoize);
  // It looks each computed value up in a map that hashes the name each time.
  const {computed} = Style.prototype;
  const computedOf = memoize((style: Style) => memoize(computed.bind(style)));
  yield override(Style.prototype, {
    computed(name: Parameters<Style['computed']>[0]): unknown {
      return computedOf(this)(name);
    },
  });
  yield wrap(Style, 'of', sharingParsedStyles);
  const {from: paint} = PaintingOrder;
  yield override(PaintingOrder, {
    from: (...args: Parameters<typeof paint>) =>
      withOverrides([speedUpAppend()], () => paint(...args)),
  });
  yield* speedUpLists();
  yield touchingCoversOnly(page);
}

/** Elements with the same declarations, under the same variables, have the same parsed values. */
function sharingParsedStyles(styleOf: typeof Style.of): typeof Style.of {
  let count = 0;
  const idOf = memoize((_thing: unknown) => count++);
  const parsed = new Map<string, Pick<Style, 'variables' | 'properties'>>();
  return (cascaded, device, parent, owner) => {
    const declarations = [...cascaded];
    const inherited = parent?.getOr(undefined)?.variables;
    const key = [inherited, ...declarations.flat()].map(idOf).join();
    let shared = parsed.get(key);
    if (!shared) {
      const {variables, properties} = styleOf(declarations, device, parent, owner);
      const setsVariable = declarations.some(([{name}]) => name.startsWith('--'));
      shared = {variables: (!setsVariable && inherited) || variables, properties};
      parsed.set(key, shared);
    }
    return Reflect.construct(Style, [owner, device, parent, shared.variables, shared.properties]);
  };
}
