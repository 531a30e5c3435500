import {override, type Restore, withOverrides} from '../../dom/override.page.js';
import {allElements} from '../../dom/walk.page.js';

const ignore = (): void => {};

/** Runs the engine to its end without yielding, so that the page never meets these overrides. */
export function runAtOnce(start: () => void): void {
  const tasks: (() => void)[] = [];
  let finished = false;
  function* overrides(): Generator<Restore> {
    // It would leave stored items and listeners behind, and send the page events.
    yield override(globalThis, {
      localStorage: {getItem: () => null, setItem: ignore},
      addEventListener: ignore,
      setTimeout: (task: (value: unknown) => void, _ms: number, value: unknown) =>
        tasks.push(() => task(value)),
    });
    yield override(document, {
      readyState: 'complete',
      addEventListener: ignore,
      dispatchEvent({type}: Event) {
        finished ||= type === 'ed11yResults';
      },
    });
    // It enters only the shadow trees that it is told of.
    const elements = allElements();
    for (const root of [document, document.documentElement])
      yield override(root, {
        querySelectorAll: (selector: string) => elements.filter(one => one.matches(selector)),
      });
  }
  withOverrides(overrides(), () => {
    start();
    for (const task of tasks) if (!finished) task();
  });
  if (!finished) throw new Error('Editoria11y did not finish.');
}
