import {type Scans, scanEach, shownDocuments} from '../../browser/indexed-page.js';
import {collapseWhitespace} from '../../model/text.js';
import type {Engine} from '../engine.js';
import {rulePreventionsOf, ruleRequestOf} from '../shared/rule-choice.js';
import {supplied, suppliedScript} from '../shared/supplied-file.js';
import type scanner from './scan.page.js';
import type {Ed11yOutput} from './scan.page.js';

const warning = {
  ordinalSeverity: 0,
  outcome: 'cantTell',
  uncertainty: 'judgement-required',
} as const;
const error = {ordinalSeverity: 2, outcome: 'failed'} as const;

export const ed11y: Engine<'ed11y', Scans<Ed11yOutput>> = {
  ...supplied('ed11y'),

  async collect(test) {
    const {target, browsing, signal} = test;
    const script = {
      ...suppliedScript<typeof scanner>('ed11y', browsing.settings),
      prelude: 'ed11y-prelude',
    };
    return scanEach(shownDocuments(await target.sharedPage()), signal, ({document}) =>
      document.use(script, signal).scan(ruleRequestOf(test)),
    );
  },

  normalize({results: scans, unseen}, act) {
    const results = scans
      .flatMap(({results}) => results)
      .map(result => ({...result, content: collapseWhitespace(result.content)}));
    const warningCount = results.filter(({dismissalKey}) => dismissalKey).length;
    return {
      citations: results.map(({test, content, dismissalKey, element}) => ({
        ruleID: test,
        what: content,
        ...(dismissalKey ? warning : error),
        element,
      })),
      native: {
        resultCount: results.length,
        errorCount: results.length - warningCount,
        warningCount,
        results: results.map(({element, ...result}) => ({...result, xPath: element.pathID})),
      },
      data: {unseen, rulePreventions: rulePreventionsOf(act, scans)},
    };
  },
};
