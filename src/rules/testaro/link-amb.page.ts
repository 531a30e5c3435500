import {groupBy} from '../../model/collections.js';
import {clip, collapseWhitespace} from '../../model/text.js';
import {pageRule} from '../rule.page.js';
import {isPainted} from './shared/painted.page.js';

export const linkAmb = pageRule({
  id: 'linkAmb',
  summary: 'Links with the same text lead to different addresses.',
  severities: [2],
  wcag: ['2.4.4', '2.4.9'],
  summaryCites: {pathID: '/html/body'},
  limitSeconds: 20,
  run(page) {
    const byText = groupBy(page.select('a').filter(isPainted), link =>
      (link.textContent ?? '').trim().toLowerCase(),
    );
    return {
      violations: [...byText]
        .filter(([, links]) => new Set(links.map(link => link.getAttribute('href'))).size > 1)
        .map(([text, links]) => ({
          element: page.body,
          what: `Links with the text "${clip(collapseWhitespace(text), 100)}" lead to different addresses.`,
          count: links.length,
        })),
    };
  },
});
