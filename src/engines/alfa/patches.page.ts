import {Encoder} from '@siteimprove/alfa-encoding';
import {PaintingOrder} from '@siteimprove/alfa-painting-order';
import {Style} from '@siteimprove/alfa-style';
import {override, type Restore, under} from '../../dom/override.page.js';
import {remembered} from '../../dom/remember.page.js';
import {quickAppend, quickLists} from './lists.page.js';

/** Alfa works out styles by itself. These spare one scan the parts of that work that repeat. */
export function alfaShortcuts(): Restore[] {
  const {computed} = Style.prototype;
  const {from: paint} = PaintingOrder;
  const computedOf = remembered((style: Style) => remembered(computed.bind(style)));
  return [
    // Its maps encode a key anew for every look-up.
    override(Encoder, {encode: remembered(Encoder.encode)}),
    override(Style.prototype, {
      computed(name: Parameters<Style['computed']>[0]): unknown {
        return computedOf(this)(name);
      },
    }),
    override(Style, {of: sharingParsedStyles(Style.of)}),
    override(PaintingOrder, {
      from: (...args: Parameters<typeof paint>) => under([quickAppend()], () => paint(...args)),
    }),
    ...quickLists(),
  ];
}

/** Elements with the same declarations, under the same variables, have the same parsed values. */
function sharingParsedStyles(styleOf: typeof Style.of): typeof Style.of {
  let count = 0;
  const idOf = remembered((_thing: unknown) => count++);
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
