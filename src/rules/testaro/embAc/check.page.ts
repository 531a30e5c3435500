import {ancestorOf} from '../../../dom/elements.page.js';
import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({
  candidates: 'a, button, input, select',
  judge: control => ancestorOf(control, above => above.matches('a, button')) !== null,
});
