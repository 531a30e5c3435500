export type Restore = () => void;

/** Replaces some properties of an object, getters included, until the result is called. */
export function override<Target extends object>(
  target: Target,
  replacements: object & ThisType<Target>,
): Restore {
  // Only these: to describe all of a window's properties, the browser must first create them.
  const originals = Reflect.ownKeys(replacements).map(
    key => [key, Object.getOwnPropertyDescriptor(target, key)] as const,
  );
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(replacements));
  return () => {
    for (const [key, original] of originals) {
      if (original) Object.defineProperty(target, key, original);
      else Reflect.deleteProperty(target, key);
    }
  };
}

/** Does some work under overrides, and restores them as soon as it has ended. */
export function under<Result>(overrides: Restore[], work: () => Result): Result {
  const restore = (): void => {
    for (const undo of overrides.toReversed()) undo();
  };
  let result: Result | undefined;
  try {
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
  const get = Object.getOwnPropertyDescriptor(prototype, key)?.get;
  return target => get?.call(target);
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
