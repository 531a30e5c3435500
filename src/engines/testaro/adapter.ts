import type {ScopeRecord, Unseen} from '../../model/report/results.js';
import {type RuleRun, runRules} from '../../rules/runner.js';
import {checkArguments, chooseRules} from '../../rules/testaro/index.js';
import {ownVersion} from '../../system/package.js';
import type {Engine} from '../engine.js';
import {citationsOf, preventionsOf, scopeWithRules, unseenBy} from '../shared/rule-runs.js';

interface Collected {
  runs: RuleRun[];
  scope: ScopeRecord | undefined;
  unseen: Unseen[];
  /** The job asks for no standard result, so the native one must hold what was found. */
  isNativeOnly: boolean;
}

export const testaro: Engine<'testaro', Collected> = {
  id: 'testaro',
  version: ownVersion,
  scopable: true,

  async collect({act, scope, target, browsing, signal}) {
    const rules = chooseRules(act.rules);
    const page = await target.sharedPage();
    const retries = act.retries ?? browsing.settings.jobDefaults.ruleRetries;
    const runs = await runRules({
      ...target,
      rules,
      argsOf: rule => checkArguments(rule, act.args?.[rule.id]),
      stopOnFail: act.stopOnFail,
      withItems: act.withItems,
      roots: scope?.pathIDs,
      thorough: true,
      page,
      openSealedPage: () => target.sealedPage({retries}),
      browsing,
      signal,
    });
    return {
      runs,
      scope,
      unseen: unseenBy(runs, page),
      isNativeOnly: browsing.job.standard === 'no',
    };
  },

  normalize({runs, scope, unseen, isNativeOnly}, {withItems}) {
    const citations = runs.flatMap(run => citationsOf(run, withItems));
    const withData = runs.filter(({result}) => result?.data !== undefined);
    return {
      citations,
      native: isNativeOnly ? {instances: citations} : {},
      data: {
        prevented: false,
        error: '',
        rulePreventions: preventionsOf(runs),
        rulesInvalid: [],
        ruleTestTimes: runs
          .toSorted((one, other) => other.ms - one.ms)
          .map(({rule, ms}) => [rule.id, Math.round(ms / 1000)]),
        ruleData: Object.fromEntries(withData.map(({rule, result}) => [rule.id, result?.data])),
        ...(scope && {scope: scopeWithRules(scope, runs)}),
        unseen,
      },
    };
  },
};
