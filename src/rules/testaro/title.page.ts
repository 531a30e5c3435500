import {pageRule} from '../rule.page.js';

export const title = pageRule({
  id: 'title',
  summary: "Gives the page's title.",
  severities: [],
  wcag: ['2.4.2'],
  optional: true,
  run: () => ({violations: [], data: {success: true, title: document.title}}),
});
