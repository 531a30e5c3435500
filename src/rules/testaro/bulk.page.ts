import type {Severity} from '../../model/report/results.js';
import {pageRule} from '../rule.page.js';

/** The counts of shown elements from which the severity is 0, 1, 2 and 3. */
const steps = [200, 600, 1000, 1400];

export const bulk = pageRule({
  id: 'bulk',
  summary: `The page shows ${steps[0]} or more elements.`,
  severities: [0, 1, 2, 3],
  neverSummarised: true,
  run({shownElements}) {
    const severity = steps.findLastIndex(step => shownElements.length >= step);
    return {
      violations:
        severity < 0 ? [] : [{element: document.documentElement, severity: severity as Severity}],
    };
  },
});
