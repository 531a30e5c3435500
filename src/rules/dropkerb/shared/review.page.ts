import {nameOf} from '../../../dom/names.page.js';
import {isIncluded} from '../../../dom/roles.page.js';
import {elementCheck, type RuleCheck} from '../../checks.page.js';
import type {DocumentCache} from '../../document-cache.page.js';

/** One question for a whole page, so that a report is not flooded with them. */
export function reviewCheck(subjects: (page: DocumentCache) => unknown[]): RuleCheck {
  return elementCheck({
    candidates: () => [document.documentElement],
    judge: (_, page) => subjects(page).length > 0 && {uncertainty: 'judgement-required'},
  });
}

export function named(selector: string): (page: DocumentCache) => Element[] {
  return page => page.selectAll(selector).filter(element => isIncluded(element) && nameOf(element));
}
