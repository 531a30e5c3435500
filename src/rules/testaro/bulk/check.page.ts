import type {Severity} from '../../../model/report/results.js';
import {documentCheck} from '../../checks.page.js';

/** The counts of shown elements from which the severity is 0, 1, 2 and 3. */
const steps = [200, 600, 1000, 1400];

export default documentCheck(({shownElements}) => {
  const severity = steps.findLastIndex(step => shownElements.length >= step);
  return {
    violations:
      severity < 0 ? [] : [{element: document.documentElement, severity: severity as Severity}],
  };
});
