import {rootOf} from '../../../dom/elements.page.js';
import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({
  candidates: 'input[list]',
  judge: input =>
    rootOf(input).getElementById(input.getAttribute('list') ?? '')?.localName !== 'datalist',
});
