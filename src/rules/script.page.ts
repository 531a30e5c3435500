import {locate} from '../dom/locate.page.js';
import {allPresent, onRedraw, present} from '../dom/redraws.page.js';
import {allRoots} from '../dom/walk.page.js';
import type {RuleCheck} from './checks.page.js';
import {DocumentCache} from './document-cache.page.js';
import type {RuleOutput} from './output.page.js';

export interface RulesApi {
  /** Runs a rule's default export. Calls with the same key share one `DocumentCache`. */
  run(cacheKey: string, id: string, args: unknown[]): Promise<RuleOutput>;
  /** Calls any other export. */
  call(id: string, name: string, args: unknown[]): unknown;
}

/** An engine's page script, from the `check.page.ts` of each of its rules. */
export function scriptOf(checks: Record<string, object>): RulesApi {
  let latest: {cacheKey: string; cache: DocumentCache; hasChanged(): boolean} | undefined;
  const exported = (id: string, name: string): ((...args: unknown[]) => unknown) => {
    const found = Reflect.get(checks[id] ?? {}, name);
    if (!found) throw new Error(`The page code of the rule ${id} has no export "${name}".`);
    return found;
  };
  return {
    async run(cacheKey, id, args) {
      if (latest?.cacheKey !== cacheKey || latest.hasChanged())
        latest = {cacheKey, cache: new DocumentCache(), hasChanged: watchTree()};
      return located(await (exported(id, 'default') as RuleCheck)(latest.cache, args as never));
    },
    call: (id, name, args) => exported(id, name)(...args),
  };
}

/** Names the elements for Node. A redrawn one passes its verdict on, and a vanished one has none. */
export function located({violations, cleared = [], data}: RuleOutput<Element>): RuleOutput {
  return {
    violations: violations.flatMap(violation => {
      const element = present(violation.element);
      return element ? {...violation, element: locate(element)} : [];
    }),
    cleared: allPresent(cleared).map(locate),
    data,
  };
}

/** Gives a function that tells whether the page has changed its nodes since now. */
function watchTree(): () => boolean {
  let hasChanged = false;
  const stop = onRedraw(allRoots(), () => {
    hasChanged = true;
    stop();
  });
  return () => hasChanged;
}
