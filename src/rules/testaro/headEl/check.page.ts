import {childrenOf} from '../../../dom/elements.page.js';
import {documentCheck} from '../../checks.page.js';

const allowed = 'base, link, meta, noscript, script, style, template, title';

export default documentCheck(() => {
  const {head} = document;
  const strays = head ? childrenOf(head).filter(child => !child.matches(allowed)) : [];
  return {
    violations: strays.length > 0 ? [{element: head, count: strays.length}] : [],
    data: {total: strays.length, badTagNames: strays.map(({tagName}) => tagName)},
  };
});
