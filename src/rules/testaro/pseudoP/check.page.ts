import {hasText} from '../../../dom/elements.page.js';
import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({
  candidates: 'br + br',
  judge({previousSibling: before}) {
    const neighbour = before instanceof Text && !hasText(before) ? before.previousSibling : before;
    return neighbour instanceof HTMLBRElement;
  },
});
