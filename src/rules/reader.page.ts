import {locate} from '../dom/locate.page.js';
import {allPresent, onRedraw, present} from '../dom/redraws.page.js';
import {allRoots} from '../dom/walk.page.js';
import type {ReaderApi, RuleOutput} from './output.page.js';
import {Reading} from './reading.page.js';
import type {PageRule} from './rule.page.js';

/** The page script of an engine's reading rules. */
export function readerOf(rules: PageRule[]): ReaderApi {
  let latest: {pass: string; reading: Reading; hasChanged(): boolean} | undefined;
  return {
    describe: () => rules.map(({facts}) => facts),
    async run(pass, id, args) {
      const rule = rules.find(({facts}) => facts.id === id);
      if (!rule) throw new Error(`There is no rule ${id}.`);
      if (latest?.pass !== pass || latest.hasChanged())
        latest = {pass, reading: new Reading(), hasChanged: watchTree()};
      return located(await rule.run(latest.reading, args as never));
    },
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
