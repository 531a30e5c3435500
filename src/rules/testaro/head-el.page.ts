import {childrenOf} from '../../dom/elements.page.js';
import {pageRule} from '../rule.page.js';

const allowed = 'base, link, meta, noscript, script, style, template, title';

export const headEl = pageRule({
  id: 'headEl',
  summary: 'The head holds elements that do not belong there.',
  severities: [2],
  neverSummarised: true,
  run() {
    const {head} = document;
    const strays = head ? childrenOf(head).filter(child => !child.matches(allowed)) : [];
    return {
      violations: strays.length > 0 ? [{element: head, count: strays.length}] : [],
      data: {total: strays.length, badTagNames: strays.map(({tagName}) => tagName)},
    };
  },
});
