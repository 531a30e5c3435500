import {pageRule} from '../rule.page.js';

export const allHidden = pageRule({
  id: 'allHidden',
  summary: 'Nothing on the page is shown.',
  severities: [3],
  neverSummarised: true,
  run: ({body, shownElements}) => ({violations: shownElements.length > 0 ? [] : [{element: body}]}),
});
