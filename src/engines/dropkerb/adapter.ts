import {isUpTo, levelOf} from '../../model/wcag.js';
import {dropkerbRules} from '../../rules/dropkerb/index.js';
import {criteriaOf} from '../../rules/metadata.js';
import type {Rule} from '../../rules/rule-set.js';
import {type RuleRun, runRules} from '../../rules/runner.js';
import {ownVersion} from '../../system/package.js';
import type {Engine, EngineTask} from '../engine.js';
import {rulePreventionsOf} from '../shared/rule-choice.js';
import {citationsOf, leftOutBy, preventionsOf} from '../shared/rule-runs.js';

interface Collected {
  runs: RuleRun[];
  /** The rules that the act names and that do not exist. */
  unknown: Record<string, string>;
}

export const dropkerb: Engine<'dropkerb', Collected> = {
  id: 'dropkerb',
  version: ownVersion,

  async collect(test) {
    const {act, level = 'all', target, browsing, signal} = test;
    const unknown = rulePreventionsOf(act, [
      {known: dropkerbRules.map(({id}) => id), failures: {}},
    ]);
    const page = await target.sharedPage();
    const hasOpenModal = page.documents.some(({index}) => index.hasOpenModal);
    const runs = await runRules({
      ...target,
      rules: dropkerbRules.filter(rule => isAskedFor(rule, test, hasOpenModal)),
      argsOf: () => [],
      stopOnFail: false,
      withItems: true,
      roots: undefined,
      thorough: level === 'all',
      page,
      openSealedPage: () => target.sealedPage(),
      browsing,
      signal,
    });
    return {runs, unknown};
  },

  normalize({runs, unknown}) {
    const citations = runs.flatMap(run => citationsOf(run, true));
    const cleared = runs.flatMap(({rule, result}) =>
      result ? [[rule.id, (result.cleared ?? []).map(({pathID}) => pathID)]] : [],
    );
    return {
      citations,
      native: {instances: citations},
      data: {
        rulePreventions: {...unknown, ...preventionsOf(runs)},
        cleared: Object.fromEntries(cleared),
        unseen: leftOutBy(runs),
      },
    };
  },
};

function isAskedFor(
  rule: Rule,
  {act, level = 'all'}: EngineTask<'dropkerb'>,
  hasOpenModal: boolean,
): boolean {
  if (act.rules?.length) return act.rules.includes(rule.id);
  const isNeeded = !rule.slow && (!rule.repeats || hasOpenModal);
  return level === 'all' || (isNeeded && isUpTo(levelOf(criteriaOf(rule)), level));
}
