import type {RuleFacts, RuleOutput, Violation} from './output.page.js';
import type {Reading} from './reading.page.js';

export interface PageRule<Args extends unknown[] = never> {
  facts: RuleFacts;
  run(page: Reading, args: Args): RuleOutput<Element> | Promise<RuleOutput<Element>>;
}

/** `true` or a description for an offence. */
export type Verdict = boolean | string | undefined | Omit<Violation, 'element'>;

interface ElementRule<Candidate, Args> extends RuleFacts {
  /** A selector for elements inside `body` (and, for a local rule, in its shadow trees), or a list. */
  candidates: string | ((page: Reading) => Element[]);
  /** Without it, every candidate offends. */
  judge?(element: Candidate, page: Reading, args: Args): Verdict;
}

/** A rule that looks at the document as a whole. */
export function pageRule<Args extends unknown[] = []>({
  run,
  ...facts
}: RuleFacts & Pick<PageRule<Args>, 'run'>): PageRule<Args> {
  return {facts, run};
}

/** A rule that gives a verdict on each of its candidates. */
export function elementRule<Candidate extends Element = Element, Args extends unknown[] = []>({
  candidates,
  judge = () => true,
  ...facts
}: ElementRule<Candidate, Args>): PageRule<Args> {
  const find = (page: Reading): Element[] => {
    if (typeof candidates !== 'string') return candidates(page);
    return facts.local ? page.selectDeep(candidates) : page.select(candidates);
  };
  return {
    facts,
    run: (page, args) => ({
      violations: violationsAmong(find(page), element => judge(element as Candidate, page, args)),
    }),
  };
}

export function violationsAmong<Candidate extends Element>(
  elements: Candidate[],
  judge: (element: Candidate) => Verdict,
): Violation<Element>[] {
  return elements.flatMap(element => {
    const verdict = judge(element);
    if (!verdict) return [];
    if (verdict === true) return {element};
    return typeof verdict === 'string' ? {element, what: verdict} : {element, ...verdict};
  });
}
