import {withOverrides} from '../../dom/override.page.js';
import {selectIfValid} from '../../dom/walk.page.js';
import {clip} from '../../model/text.js';
import {
  blockProbes,
  cite,
  type ProbingApi,
  type ProbingFinding,
  tagsOf,
} from '../shared/probing.page.js';
import {mark, markExcerpts} from './patches.page.js';

interface Doubt {
  uncertainty?: {code?: string; needed?: string} | null;
}

interface Occurrence extends Doubt {
  selector: string;
  html: string;
  summary?: string;
  occurrenceOutcome?: string;
}

interface Check extends Doubt {
  ruleId: string;
  outcome: string;
  severity: string;
  type: string;
  title: string;
  error?: string;
  occurrences: Occurrence[];
  meta: {normativeMappings: {requirement: string}[]};
}

declare const a11ycore: {
  runa11yCoreInPage(
    url: string,
    root: string | null,
    options: object,
    runOnly: object | null,
  ): {engine: object; checksResults: Check[]};
};

function findingsOf(check: Check, quoted: Element[]): ProbingFinding[] {
  if (check.outcome !== 'fail' && check.outcome !== 'cantTell') return [];
  return check.occurrences.flatMap(({selector, html, summary, occurrenceOutcome, uncertainty}) => {
    const doubt = uncertainty ?? check.uncertainty;
    return cite(quoted[Number(mark.exec(html)?.[1])] ?? selectIfValid(selector, [document])?.[0], {
      ruleID: check.ruleId,
      what: summary || check.title,
      outcome: (occurrenceOutcome ?? check.outcome) === 'fail' ? 'failed' : 'cantTell',
      severity: check.severity,
      wcag: check.meta.normativeMappings[0]?.requirement ?? '',
      html: clip(html.replace(mark, ''), 500),
      cssPath: selector,
      uncertainty: doubt?.code,
      needed: doubt?.needed,
    });
  });
}

export default {
  async scan({rules, levels, root, mayProbe}) {
    let probeBlocked = false;
    const quoted: Element[] = [];
    const guards = mayProbe ? [] : blockProbes(() => (probeBlocked = true));
    const runOnly = rules ? {includeRuleIds: rules} : levels ? {tags: tagsOf(levels)} : null;
    const {engine, checksResults} = withOverrides([...guards, markExcerpts(quoted)], () =>
      a11ycore.runa11yCoreInPage(location.href, root ?? null, {}, runOnly),
    );
    const manual = checksResults.filter(({type}) => type === 'manual');
    const checks = checksResults.filter(({type}) => type !== 'manual');
    const count = (outcome: string): number => checks.filter(one => one.outcome === outcome).length;
    return {
      about: {engine},
      tallies: {
        passRuleCount: count('pass'),
        inapplicableRuleCount: count('notApplicable'),
        manualRuleCount: manual.length,
        manualOccurrenceCount: manual.flatMap(({occurrences}) => occurrences).length,
      },
      findings: checks.flatMap(check => findingsOf(check, quoted)),
      known: checks.map(({ruleId}) => ruleId),
      failures: Object.fromEntries(
        checks.flatMap(({ruleId, error}) => (error ? [[ruleId, error]] : [])),
      ),
      probeBlocked,
    };
  },
} satisfies ProbingApi;
