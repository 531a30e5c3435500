import {Audit, Outcome} from '@siteimprove/alfa-act';
import allRules from '@siteimprove/alfa-rules';
import {Criterion} from '@siteimprove/alfa-wcag';
import {locate} from '../../dom/locate.page.js';
import {under} from '../../dom/override.page.js';
import type {WcagLevel} from '../../model/job/quality.js';
import {clip} from '../../model/text.js';
import {mistakesFrameForPage} from '../whole-page.page.js';
import type {AlfaApi, AlfaItem} from './api.page.js';
import {alfaShortcuts} from './patches.page.js';
import {type Snapshot, takeSnapshot, unreadSheets} from './snapshot.page.js';
import {isCrowded} from './target-spacing.page.js';
import {nearNeighboursOnly, touchingCoversOnly} from './targets.page.js';

const rules = new Map([...allRules].map(rule => [rule.uri.replace(/.*-/, ''), rule]));
type Rule = NonNullable<ReturnType<typeof rules.get>>;

function isRequiredAt(levels: WcagLevel[], rule: Rule): boolean {
  return rule.requirements
    .filter(Criterion.isCriterion)
    .some(({level}) =>
      level.some((value, versions) => levels.includes(value) && [...versions].includes('2.2')),
    );
}

async function audit(rule: Rule, snapshot: Snapshot, withExcerpts: boolean): Promise<AlfaItem[]> {
  const requirements = rule.requirements.map(one => one.toJSON()) as object[];
  const shortcuts = rule === rules.get('r113') ? nearNeighboursOnly(snapshot.page) : [];
  const outcomes = await under(
    shortcuts,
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
      rule === rules.get('r113') &&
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

function neighboursIn(errors: object[], {liveNodeOf}: Snapshot): Element[] {
  return (errors as {tooCloseNeighbors: Iterable<unknown>}[])
    .flatMap(({tooCloseNeighbors}) => [...tooCloseNeighbors].map(one => liveNodeOf(one)))
    .filter(node => node instanceof Element);
}

export default {
  async scan({rules: wanted, levels, withExcerpts}) {
    const snapshot = await takeSnapshot();
    const items: AlfaItem[][] = [];
    const failures: Record<string, string> = {};
    await under([...alfaShortcuts(), touchingCoversOnly(snapshot.page)], async () => {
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
} satisfies AlfaApi;
