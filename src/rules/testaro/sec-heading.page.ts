import {childrenOf, headings, levelOf} from '../../dom/elements.page.js';
import {elementRule} from '../rule.page.js';

export const secHeading = elementRule({
  id: 'secHeading',
  summary: "A section's first heading is of a lower rank than a later one.",
  severities: [0],
  wcag: ['1.3.1'],
  candidates: 'section, article, nav, aside, main',
  judge(container) {
    const [first = 0, ...later] = childrenOf(container)
      .filter(child => child.matches(headings))
      .map(levelOf);
    return later.some(level => level < first);
  },
});
