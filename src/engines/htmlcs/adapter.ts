import {type Scans, scanEach, shownDocuments} from '../../browser/indexed-page.js';
import type {PageScript} from '../../browser/worlds/page-script.js';
import {dependencyPath, dependencyVersion} from '../../system/package.js';
import type {Citation, Engine} from '../engine.js';
import {unseenShadowTrees} from '../shared/frames.js';
import type scanner from './scan.page.js';
import type {HtmlcsMessage, HtmlcsOutput} from './scan.page.js';

const script: PageScript<typeof scanner> = {
  name: 'htmlcs',
  vendor: [dependencyPath('html_codesniffer/build/HTMLCS.js')],
};

const standards = {A: 'WCAG2A', AA: 'WCAG2AA', AAA: 'WCAG2AAA', all: 'WCAG2AAA'} as const;
const shadowGap = 'In shadow trees, HTML CodeSniffer checks neither contrast nor references by ID.';

export const htmlcs: Engine<'htmlcs', Scans<HtmlcsOutput>> = {
  id: 'htmlcs',
  cpuBound: true,
  script,
  version: () => dependencyVersion('html_codesniffer'),

  async collect({act, level = 'all', wantsNative, target, signal}) {
    const page = await target.sharedPage();
    const request = {standard: standards[level], sniffs: act.rules, withExcerpts: wantsNative};
    const {results, unseen} = await scanEach(shownDocuments(page), signal, ({document}) =>
      document.use(script, signal).scan(request),
    );
    return {results, unseen: [...unseen, ...unseenShadowTrees(page, shadowGap)]};
  },

  normalize({results, unseen}) {
    const messages = distinctAndSorted(results.flatMap(({messages}) => messages));
    const rowsOf = (type: HtmlcsMessage['type']): string[][] =>
      messages
        .filter(message => message.type === type)
        .map(({code, tag, id, message, html}) => [code, tag, id && `#${id}`, message, html]);
    const [error, warning] = [rowsOf('error'), rowsOf('warning')];
    return {
      citations: messages.map(toCitation),
      native: {totals: {failed: error.length, cantTell: warning.length}, error, warning},
      data: {unseen, rulePreventions: Object.assign({}, ...results.map(({failures}) => failures))},
    };
  },
};

/** Errors come first, then by code; messages with one code stay in document order. */
function distinctAndSorted(messages: HtmlcsMessage[]): HtmlcsMessage[] {
  const distinct = new Map(
    messages.map(item => [
      JSON.stringify([item.type, item.code, item.message, item.element]),
      item,
    ]),
  );
  const rank = ({type, code}: HtmlcsMessage): string => `${type} ${code}`;
  return [...distinct.values()].sort(
    (one, other) => Number(rank(one) > rank(other)) - Number(rank(one) < rank(other)),
  );
}

function toCitation({type, code, message, element}: HtmlcsMessage): Citation {
  return type === 'error'
    ? {ruleID: `E-${code}`, what: message, ordinalSeverity: 2, outcome: 'failed', element}
    : {ruleID: `W-${code}`, what: message, ordinalSeverity: 0, outcome: 'cantTell', element};
}
