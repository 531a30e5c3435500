import {elementCheck} from '../../checks.page.js';

export default elementCheck<Element, [name: string, areLicit: boolean, values: string[]]>({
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
