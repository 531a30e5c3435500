import {locate} from '../../dom/locate.page.js';
import {excerptOf} from '../../dom/markup.page.js';
import {finishLoading} from '../../dom/override.page.js';
import type {ElementRef} from '../../model/paths.js';
import type {RuleRequest, RuleScan} from '../shared/rule-scan.page.js';
import {runAtOnce} from './patches.page.js';

export interface Ed11yResult {
  test: string;
  content: string;
  /** Only a result that a person must judge has one. */
  dismissalKey: string | false;
  html: string;
  element: ElementRef;
}

export interface Ed11yOutput extends RuleScan {
  results: Ed11yResult[];
}

declare const Ed11y: {
  new (options: object): unknown;
  M: Record<string, {tip?: unknown}>;
  results: (Omit<Ed11yResult, 'element' | 'html'> & {element: Element})[];
};

finishLoading();

export default {
  scan({rules, withExcerpts}: RuleRequest): Ed11yOutput {
    runAtOnce(() => new Ed11y({alertMode: 'headless', cssUrls: [], checkRoots: ':root'}));
    const results = Ed11y.results
      .filter(({test}) => !rules || rules.includes(test))
      .map(({test, content, dismissalKey, element}) => ({
        test,
        content,
        dismissalKey,
        html: withExcerpts ? excerptOf(element) : '',
        element: locate(element),
      }));
    return {results, known: Object.keys(Ed11y.M).filter(key => Ed11y.M[key]?.tip), failures: {}};
  },
};
