export type Restore = () => void;

/** What a patch relies on. If an upgrade has taken it away, the test must end rather than go on. */
export function required<Part>(part: Part | null | undefined | false, name: string): Part {
  if (part) return part;
  throw new Error(
    `dropkerb patches ${name}, which this version of the engine or browser does not have.`,
  );
}

/**
 * Replaces some properties of an object, getters included, until the result is called. It throws if
 * one is missing: a property that is meant to be new is added with `Object.defineProperty`.
 */
export function override<Target extends object>(
  target: Target,
  replacements: object & ThisType<Target>,
): Restore {
  // Only these: to describe all of a window's properties, the browser must first create them.
  const originals = Reflect.ownKeys(replacements).map(key => {
    required(target && key in target, String(key));
    return [key, Object.getOwnPropertyDescriptor(target, key)] as const;
  });
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(replacements));
  return () => {
    for (const [key, original] of originals) {
      if (original) Object.defineProperty(target, key, original);
      else Reflect.deleteProperty(target, key);
    }
  };
}

/** Overrides a method with one that is made from it. */
export function wrap<Target extends object, Key extends keyof Target>(
  target: Target,
  key: Key,
  make: (original: Target[Key]) => Target[Key],
): Restore {
  required(typeof target?.[key] === 'function', String(key));
  return override(target, {[key]: make(target[key])});
}

/**
 * Does some work under overrides, and restores them as soon as it has ended. Of those from a
 * generator, the earlier ones are restored also if a later one throws.
 */
export function withOverrides<Result>(overrides: Iterable<Restore>, work: () => Result): Result {
  const applied: Restore[] = [];
  const restore = (): void => {
    for (const undo of applied.toReversed()) undo();
  };
  let result: Result | undefined;
  try {
    for (const undo of overrides) applied.push(undo);
    result = work();
    return result instanceof Promise ? (result.finally(restore) as Result) : result;
  } finally {
    if (!(result instanceof Promise)) restore();
  }
}

/** A property's own getter, to be called from the one that overrides it. */
export function getterOf<Target extends object, Key extends keyof Target>(
  prototype: Target,
  key: Key,
): (target: Target) => Target[Key] {
  const get = required(Object.getOwnPropertyDescriptor(prototype, key)?.get, String(key));
  return target => get.call(target);
}

const loading = Symbol.for('dropkerb-loading');

/** In a prelude: keeps an override in force while an engine's files load. */
export function whileLoading(restore: Restore): void {
  Reflect.set(globalThis, loading, restore);
}

export function finishLoading(): void {
  Reflect.get(globalThis, loading)();
  Reflect.deleteProperty(globalThis, loading);
}
