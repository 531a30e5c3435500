/** A function that works out its answer once for each key: by default, for each first argument. */
export function memoize<This, Args extends unknown[], Result>(
  compute: (this: This, ...args: Args) => Result,
  keyOf?: (...args: Args) => unknown,
): (this: This, ...args: Args) => Result {
  const answers = new Map<unknown, Result>();
  return function (...args) {
    const key = keyOf ? keyOf(...args) : args[0];
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as Result;
    const answer = compute.apply(this, args);
    answers.set(key, answer);
    return answer;
  };
}

/** The key for `remembered` where all the arguments are plain values. */
export const allArguments = (...args: unknown[]): string => args.join('\n');

/** Keeps a function's answers only until the running script ends, after which the page may change. */
export function memoizeBriefly<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let current: typeof compute | undefined;
  return key => {
    if (!current) {
      current = memoize(compute);
      queueMicrotask(() => {
        current = undefined;
      });
    }
    return current(key);
  };
}
