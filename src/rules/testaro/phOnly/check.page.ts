import {nameWithoutPlaceholder} from '../../../dom/names.page.js';
import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({
  candidates: 'input[placeholder]',
  judge: input => nameWithoutPlaceholder(input) === '',
});
