import {withOverrides} from '../../dom/override.page.js';
import {selectIfValid} from '../../dom/walk.page.js';
import type {Outcome} from '../../model/report/results.js';
import {
  blockProbes,
  cite,
  type ProbingApi,
  type ProbingFinding,
  tagsOf,
} from '../shared/probing.page.js';
import {adoptStyleProbes} from './patches.page.js';

interface NativeNode {
  target: [string];
  html: string;
}

interface NativeRule {
  id: string;
  impact?: string;
  tags: string[];
  help: string;
  nodes: NativeNode[];
  nodeCount?: number;
}

type Results = Record<'violations' | 'incomplete' | 'passes' | 'inapplicable', NativeRule[]> & {
  manualReview: unknown[];
  ruleTimings: {rule: string}[];
};

declare const pourEngine: {
  version: string;
  run(top: Document, options: {tags?: string[]}): Promise<Results>;
};

/** In a shadow root Pour's paths do not number the outermost elements, so several may fit. */
function candidatesFor(path: string): Element[] {
  const [outermost = '', ...inner] = path.split(' >>> ');
  return inner.reduce(
    (hosts, step) => {
      const roots = hosts.flatMap(({shadowRoot}) => shadowRoot ?? []);
      return selectIfValid(step.startsWith('#') ? step : `:host > ${step}`, roots) ?? [];
    },
    selectIfValid(outermost, [document]) ?? [],
  );
}

function isQuoted(element: Element, html: string): boolean {
  const attributes = [...element.attributes];
  const tag = `<${element.localName}${attributes.map(one => ` ${one.name}="${one.value}"`).join('')}>`;
  const [start = '', text = ''] = [html.slice(0, tag.length), html.slice(tag.length)].map(part =>
    part.replace(/…$/, ''),
  );
  return tag.startsWith(start) && (element.textContent ?? '').includes(text.split(' ')[0] ?? '');
}

function findingsOf(rule: NativeRule, outcome: Outcome): ProbingFinding[] {
  const criterion = rule.tags.map(tag => /^wcag(\d)(\d)(\d+)$/.exec(tag)).find(Boolean);
  const cited = new Set<Element | undefined>();
  return rule.nodes.flatMap(({target: [cssPath], html}) => {
    const candidates = candidatesFor(cssPath);
    const element = candidates.find(one => !cited.has(one) && isQuoted(one, html)) ?? candidates[0];
    cited.add(element);
    return cite(element, {
      ruleID: rule.id,
      what: rule.help,
      outcome,
      severity: rule.impact ?? 'moderate',
      wcag: criterion?.slice(1).join('.') ?? '',
      html,
      cssPath,
    });
  });
}

export default {
  async scan({rules, levels, mayProbe}) {
    let probeBlocked = false;
    const guards = mayProbe ? [] : blockProbes(() => (probeBlocked = true));
    const results = await withOverrides([...guards, adoptStyleProbes()], () =>
      pourEngine.run(document, levels ? {tags: tagsOf(levels)} : {}),
    );
    const wanted = (list: NativeRule[]): NativeRule[] =>
      list.filter(({id}) => !rules || rules.includes(id));
    const passes = wanted(results.passes);
    return {
      about: {engineVersion: pourEngine.version},
      tallies: {
        passRuleCount: passes.length,
        passElementCount: passes.reduce((sum, {nodeCount = 0}) => sum + nodeCount, 0),
        inapplicableRuleCount: wanted(results.inapplicable).length,
        manualReviewCriterionCount: results.manualReview.length,
      },
      findings: [
        ...wanted(results.incomplete).flatMap(rule => findingsOf(rule, 'cantTell')),
        ...wanted(results.violations).flatMap(rule => findingsOf(rule, 'failed')),
      ],
      known: results.ruleTimings.map(({rule}) => rule),
      failures: {},
      probeBlocked,
    };
  },
} satisfies ProbingApi;
