import {childrenOf, headings, levelOf} from '../../../dom/elements.page.js';
import {elementCheck} from '../../checks.page.js';

export default elementCheck({
  candidates: page => page.select('section, article, nav, aside, main'),
  judge(container) {
    const [first = 0, ...later] = childrenOf(container)
      .filter(child => child.matches(headings))
      .map(levelOf);
    return later.some(level => level < first);
  },
});
