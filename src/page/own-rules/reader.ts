import type {ReaderApi, RuleOutput} from '../../model/page/rules-api.js';
import {locate} from '../dom/locate.js';
import {Reading} from './reading.js';
import type {PageRule} from './rule.js';

/** The page script of an engine's reading rules. */
export function readerOf(rules: PageRule[]): ReaderApi {
  let latest: {pass: string; reading: Reading} | undefined;
  return {
    describe: () => rules.map(({facts}) => facts),
    async run(pass, id, args) {
      const rule = rules.find(({facts}) => facts.id === id);
      if (!rule) throw new Error(`There is no rule ${id}.`);
      if (latest?.pass !== pass) latest = {pass, reading: new Reading()};
      return located(await rule.run(latest.reading, args as never));
    },
  };
}

/** Names the elements for Node. One that the page has removed meanwhile has no name left. */
export function located({violations, cleared = [], data}: RuleOutput<Element>): RuleOutput {
  return {
    violations: violations
      .filter(({element}) => element?.isConnected)
      .map(violation => ({...violation, element: locate(violation.element)})),
    cleared: cleared.filter(element => element.isConnected).map(locate),
    data,
  };
}
