import {elementRule} from '../rule.page.js';

export const allCapStyle = elementRule({
  id: 'allCapStyle',
  summary: 'A style turns the text into capitals.',
  severities: [0],
  optional: true,
  local: true,
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, ({textTransform}) => textTransform === 'uppercase') &&
    !element.matches('style, script, svg'),
});
