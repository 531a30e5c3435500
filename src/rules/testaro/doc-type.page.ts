import {pageRule} from '../rule.page.js';

export const docType = pageRule({
  id: 'docType',
  summary: 'The document has no HTML doctype.',
  severities: [3],
  neverSummarised: true,
  run() {
    const docHasType = document.doctype?.name.toLowerCase() === 'html';
    return {
      violations: docHasType ? [] : [{element: document.documentElement}],
      data: {docHasType},
    };
  },
});
