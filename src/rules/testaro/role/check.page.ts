import {tokensOf} from '../../../dom/elements.page.js';
import {elementCheck} from '../../checks.page.js';

const nativeRoles = new Set(
  `article banner blockquote button caption cell checkbox code columnheader combobox complementary
  contentinfo definition deletion dialog document emphasis figure form generic gridcell group heading
  img insertion link list listbox listitem main mark math meter navigation option paragraph
  presentation progressbar radio region row rowgroup rowheader searchbox separator slider spinbutton
  status strong subscript superscript table term textbox time`.split(/\s+/),
);

export default elementCheck({
  candidates: page => page.selectDeep('[role]', document),
  judge(element) {
    const native = tokensOf(element, 'role').find(token => nativeRoles.has(token));
    return native && `An HTML element has the role ${native} natively.`;
  },
});
