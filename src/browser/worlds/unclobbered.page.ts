// What the code from `browser/worlds/unclobber.ts` reads properties through. It alone is not rewritten.

/** Symbols are the only keys that no element can be named. The tag also holds across frames. */
function takesNames(target: unknown): target is object {
  const tag = (target as {[Symbol.toStringTag]?: string} | undefined)?.[Symbol.toStringTag];
  return tag === 'HTMLFormElement' || tag === 'HTMLDocument';
}

/** What scripts have put there is writable, and `document.location` is an accessor. */
function isNamedElement(target: object, key: string): boolean {
  return Object.getOwnPropertyDescriptor(target, key)?.writable === false;
}

/** Something that has the target's properties as they would be if no element had their names. */
function whole(target: unknown): unknown {
  if (!takesNames(target)) return target;
  const prototype = Object.getPrototypeOf(target);
  const holderOf = (key: PropertyKey): object =>
    typeof key === 'string' && isNamedElement(target, key) ? prototype : target;
  return new Proxy(Object.create(null), {
    get(_blank, key) {
      const value = Reflect.get(holderOf(key), key, target);
      return typeof value === 'function' && key !== 'constructor' ? value.bind(target) : value;
    },
    set(_blank, key, value) {
      Reflect.set(holderOf(key), key, value, target);
      return true;
    },
  });
}

/** The same for one property, whose key it keeps, so that a computed key is worked out only once. */
function at(target: unknown, key: unknown): unknown {
  at.key = key;
  const isClobbered =
    typeof key === 'string' &&
    takesNames(target) &&
    isNamedElement(target, key) &&
    // A form's controls by their numbers.
    !/^\d+$/.test(key);
  return isClobbered ? whole(target) : target;
}
at.key = undefined as unknown;

export default {at, whole};
