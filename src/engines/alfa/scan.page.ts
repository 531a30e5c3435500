import {Audit, Outcome} from '@siteimprove/alfa-act';
import allRules from '@siteimprove/alfa-rules';
import {Criterion} from '@siteimprove/alfa-wcag';
import {locate} from '../../dom/locate.page.js';
import {required, withOverrides} from '../../dom/override.page.js';
import type {WcagLevel} from '../../model/job/quality.js';
import type {ElementRef} from '../../model/paths.js';
import {clip} from '../../model/text.js';
import type {RuleRequest, RuleScan} from '../shared/rule-scan.page.js';
import {mistakesFrameForPage} from '../shared/whole-page.page.js';
import {speedUpAlfa} from './patches/index.page.js';
import {nearNeighboursOnly} from './patches/targets.page.js';
import {type AlfaSnapshot, takeSnapshot, unreadSheets} from './snapshot.page.js';
import {isCrowded} from './target-spacing.page.js';

export interface AlfaItem {
  outcome: 'failed' | 'cantTell';
  rule: {uri: string; requirements: {title?: string; chapter?: string}[]};
  /** The errors of the expectations that were not met. */
  messages: string[];
  /** Set where the rule is known to go wrong. */
  reasonID?: string;
  code: string;
  element: ElementRef;
}

export interface AlfaOutput extends RuleScan {
  items: AlfaItem[];
  /** The elements whose style sheets scripts may not read. */
  unreadSheets: ElementRef[];
}

const rules = new Map([...allRules].map(rule => [rule.uri.replace(/.*-/, ''), rule]));
type Rule = NonNullable<ReturnType<typeof rules.get>>;
const spacingRule = required(rules.get('r113'), 'r113');

function isRequiredAt(levels: WcagLevel[], rule: Rule): boolean {
  return rule.requirements
    .filter(Criterion.isCriterion)
    .some(({level}) =>
      level.some((value, versions) => levels.includes(value) && [...versions].includes('2.2')),
    );
}

async function audit(
  rule: Rule,
  snapshot: AlfaSnapshot,
  withExcerpts: boolean,
): Promise<AlfaItem[]> {
  const requirements = rule.requirements.map(one => one.toJSON()) as object[];
  const patches = rule === spacingRule ? nearNeighboursOnly(snapshot.page) : [];
  const outcomes = await withOverrides(
    patches,
    async () => await Audit.of(snapshot.page, [rule]).evaluate(),
  );
  return [...outcomes].flatMap(outcome => {
    if (!Outcome.isFailed(outcome) && !Outcome.isCantTell(outcome)) return [];
    // A group of elements has no node.
    const node = snapshot.liveNodeOf(outcome.target);
    if (!node || mistakesFrameForPage(node)) return [];
    const expectations = Outcome.isFailed(outcome) ? [...outcome.expectations.values()] : [];
    const errors = expectations.flatMap(result => (result.isErr() ? [result.getErr()] : []));
    const onlyTouches =
      rule === spacingRule &&
      node instanceof Element &&
      !isCrowded(node, neighboursIn(errors, snapshot));
    return {
      outcome: Outcome.isFailed(outcome) ? 'failed' : 'cantTell',
      rule: {uri: rule.uri, requirements},
      messages: errors.map(({message}) => message),
      ...(onlyTouches && {reasonID: 'touching'}),
      code: withExcerpts ? clip((node as Element).outerHTML ?? node.textContent ?? '', 400) : '',
      element: locate(node),
    };
  });
}

function neighboursIn(errors: object[], {liveNodeOf}: AlfaSnapshot): Element[] {
  return (errors as {tooCloseNeighbors: Iterable<unknown>}[])
    .flatMap(({tooCloseNeighbors}) => [...tooCloseNeighbors].map(one => liveNodeOf(one)))
    .filter(node => node instanceof Element);
}

export default {
  /** Tests this document and the same-origin frames in it. */
  async scan({rules: wanted, levels, withExcerpts}: RuleRequest): Promise<AlfaOutput> {
    const snapshot = await takeSnapshot();
    const items: AlfaItem[][] = [];
    const failures: Record<string, string> = {};
    await withOverrides(speedUpAlfa(snapshot.page), async () => {
      for (const [id, rule] of rules) {
        if (wanted ? !wanted.includes(id) : levels && !isRequiredAt(levels, rule)) continue;
        try {
          items.push(await audit(rule, snapshot, withExcerpts));
        } catch (error) {
          failures[id] = String(error);
        }
      }
    });
    const known = [...rules.keys()];
    return {items: items.flat(), known, failures, unreadSheets: unreadSheets().map(locate)};
  },
};
