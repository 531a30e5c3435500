import {type Scans, scanEach} from '../../browser/indexed-page.js';
import type {PageScript} from '../../browser/worlds/page-script.js';
import {collapseWhitespace} from '../../model/text.js';
import type {Citation, Engine} from '../engine.js';
import {originRoots} from '../shared/frames.js';
import {rulePreventionsOf, ruleRequestOf} from '../shared/rule-choice.js';
import {declaredVersion} from '../shared/versions.js';
import type scanner from './scan.page.js';
import type {AlfaItem, AlfaOutput} from './scan.page.js';

const script: PageScript<typeof scanner> = {name: 'alfa', vendor: []};

const contrastRules = ['r66', 'r69'];
const unreadSheet = 'Alfa cannot read a style sheet from another origin, and judged without it.';

export const alfa: Engine<'alfa', Scans<AlfaOutput>> = {
  id: 'alfa',
  cpuBound: true,
  script,
  version: () => declaredVersion('@siteimprove/alfa-rules'),

  async collect(test) {
    return scanEach(originRoots(await test.target.sharedPage()), test.signal, ({document}) =>
      document.use(script, test.signal).scan(ruleRequestOf(test)),
    );
  },

  normalize({results, unseen}, act) {
    const items = results.flatMap(({items}) => items);
    const failed = items.filter(({outcome}) => outcome === 'failed').length;
    const sheets = results.flatMap(({unreadSheets}) => unreadSheets);
    // Its judgements of colour and size are then doubted.
    const reason = sheets.length > 0 && {reasonID: 'partly-styled'};
    return {
      citations: items.map(item => ({...toCitation(item), ...reason})),
      native: {
        totals: {failed, cantTell: items.length - failed},
        items: items.map(({element, reasonID: _, ...item}) => ({...item, path: element.pathID})),
      },
      data: {
        unseen: [...unseen, ...sheets.map(({pathID}) => ({pathID, reason: unreadSheet}))],
        rulePreventions: rulePreventionsOf(act, results),
      },
    };
  },
};

function toCitation({outcome, rule, messages, reasonID, element}: AlfaItem): Citation {
  const ruleID = rule.uri.slice(rule.uri.lastIndexOf('-') + 1);
  const what = collapseWhitespace(messages[0] ?? rule.requirements[0]?.title ?? ruleID);
  if (outcome === 'failed')
    return {ruleID, ...(reasonID && {reasonID}), what, ordinalSeverity: 2, outcome, element};
  const doubt = contrastRules.includes(ruleID) && ({uncertainty: 'judgement-required'} as const);
  return {ruleID, what, ordinalSeverity: 0, outcome, ...doubt, element};
}
