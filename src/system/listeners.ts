type Listener = (...args: never[]) => void;

interface Emitter {
  eventNames(): (string | symbol)[];
  listeners(event: string | symbol): Listener[];
  off(event: string | symbol, listener: Listener): void;
}

/** Gives a function that removes every listener that the emitters have gained since this call. */
export function markListeners(emitters: object[]): () => void {
  const listenersOf = (emitter: Emitter): [string | symbol, Listener][] =>
    emitter
      .eventNames()
      .flatMap(event => emitter.listeners(event).map(one => [event, one] as [string, Listener]));
  const all = emitters as Emitter[];
  const before = new Set(all.flatMap(listenersOf).map(([, listener]) => listener));
  return () => {
    for (const emitter of all) {
      for (const [event, listener] of listenersOf(emitter))
        if (!before.has(listener)) emitter.off(event, listener);
    }
  };
}
