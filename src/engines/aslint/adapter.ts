import {decodeHTML} from 'entities';
import {type Scans, scanEach, shownDocuments} from '../../browser/indexed-page.js';
import type {PageScript} from '../../browser/worlds/page-script.js';
import {groupBy} from '../../model/collections.js';
import {dependencyPath, dependencyVersion} from '../../system/package.js';
import type {Citation, Engine} from '../engine.js';
import {unseenShadowTrees} from '../shared/frames.js';
import {rulePreventionsOf, ruleRequestOf} from '../shared/rule-choice.js';
import {pseudoClassRule, refinedRuleID} from './rule-ids.js';
import type scanner from './scan.page.js';
import type {AslintOutput, AslintRule} from './scan.page.js';

const script: PageScript<typeof scanner> = {
  name: 'aslint',
  vendor: [dependencyPath('aslint-testaro/aslint.bundle.js')],
};

const grades = {
  error: {ordinalSeverity: 2, outcome: 'failed'},
  warning: {ordinalSeverity: 1, outcome: 'cantTell'},
} as const;

export const aslint: Engine<'aslint', Scans<AslintOutput>> = {
  id: 'aslint',
  version: () => dependencyVersion('aslint-testaro'),

  async collect(test) {
    // These rules, which are off by default, restyle the page.
    const disturbs = test.act.rules?.some(rule => pseudoClassRule.test(rule)) ?? false;
    const page = await (disturbs ? test.target.sealedPage() : test.target.sharedPage());
    const {results, unseen} = await scanEach(shownDocuments(page), test.signal, ({document}) =>
      document.use(script, test.signal).scan(ruleRequestOf(test), disturbs),
    );
    const shadows = unseenShadowTrees(page, 'ASLint does not enter shadow trees.');
    return {results, unseen: [...unseen, ...shadows]};
  },

  normalize({results, unseen}, act) {
    const reported = results
      .flatMap(({report}) => Object.entries(report.rules))
      .filter(([, {issueType}]) => issueType in grades);
    const rules = [...groupBy(reported, ([id]) => id)].map(([id, parts]): [string, AslintRule] => [
      id,
      {...parts[0][1], results: parts.flatMap(([, rule]) => rule.results)},
    ]);
    return {
      citations: rules.flatMap(([id, rule]) => citationsOf(id, rule)),
      native: {...results[0]?.report, rules: Object.fromEntries(rules)},
      data: {unseen, rulePreventions: rulePreventionsOf(act, results)},
    };
  },
};

function citationsOf(id: string, {issueType, results}: AslintRule): Citation[] {
  return results.map(({message, skipReason, element}) => {
    const what = decodeHTML(message.actual.description);
    const grade = grades[issueType as keyof typeof grades];
    const reason = skipReason && {reasonID: 'skipped'};
    return {ruleID: refinedRuleID(id, what), ...reason, what, ...grade, element: element.reference};
  });
}
