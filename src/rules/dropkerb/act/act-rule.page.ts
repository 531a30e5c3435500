import type {RuleFacts, Violation} from '../../output.page.js';
import type {Reading} from '../../reading.page.js';
import {type PageRule, pageRule, type Verdict, violationsAmong} from '../../rule.page.js';

interface ActRule extends Omit<RuleFacts, 'severities' | 'local'> {
  /** A selector, for the whole document and its open shadow trees, or a list. */
  candidates: string | ((page: Reading) => Element[]);
  judge(element: Element, page: Reading): Verdict;
  /** Whether other engines are known to fail this candidate where this rule rightly does not. */
  clears?(element: Element): boolean;
}

/** A rule that judges elements in every frame, be its document HTML, SVG or XML. */
export function actRule({candidates, judge, clears, ...facts}: ActRule): PageRule {
  return pageRule({
    ...facts,
    severities: [2],
    local: true,
    run(page) {
      const elements =
        typeof candidates === 'string' ? everywhere(page, candidates) : candidates(page);
      const violations = violationsAmong(elements, element => judge(element, page));
      const faulty = new Set(
        violations.flatMap(({element, uncertainty}) => (uncertainty ? [] : element)),
      );
      return {violations, cleared: elements.filter(one => !faulty.has(one) && clears?.(one))};
    },
  });
}

export function everywhere(page: Reading, selector: string): Element[] {
  return page.selectDeep(selector, document);
}

/** A verdict that is left to a person. */
export function doubt(what: string, reasonID?: string): Omit<Violation, 'element'> {
  return {what, uncertainty: 'judgement-required', ...(reasonID && {reasonID})};
}
