import {elementRule} from '../rule.page.js';

export const attVal = elementRule<Element, [name: string, areLicit: boolean, values: string[]]>({
  id: 'attVal',
  summary: 'An attribute has a value that the act does not allow.',
  severities: [2],
  optional: true,
  local: true,
  candidates: page => page.selectDeep('*', document),
  judge(element, _page, [name, areLicit, values]) {
    const value = element.getAttribute(name);
    return (
      value !== null &&
      values.includes(value) !== areLicit &&
      `The attribute ${name} has a value that is not allowed.`
    );
  },
});
