import {elementRule} from '../rule.page.js';

const longText = 40;

export const allSlanted = elementRule({
  id: 'allSlanted',
  summary: `A text of ${longText} or more characters is all italic or oblique.`,
  severities: [0],
  local: true,
  candidates: page => page.bodyAndElements,
  judge: (element, page) =>
    page.isOutermost(element, ({fontStyle}) => /^(italic|oblique)/.test(fontStyle)) &&
    !element.matches('style, script, svg') &&
    (element.textContent ?? '').length >= longText,
});
