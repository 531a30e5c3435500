/** Remembers a function's answers until the running script ends, after which the page may change. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let known: Map<Key, Value> | undefined;
  return key => {
    if (!known) {
      known = new Map();
      queueMicrotask(() => {
        known = undefined;
      });
    }
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
