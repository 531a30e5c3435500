import {groupBy} from '../../../model/collections.js';
import {clip, collapseWhitespace} from '../../../model/text.js';
import {documentCheck} from '../../checks.page.js';
import {isPainted} from '../shared/painted.page.js';

export default documentCheck(page => {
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
});
