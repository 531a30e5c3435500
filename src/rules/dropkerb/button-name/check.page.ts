import {isImageButton, nameCheck} from '../shared/names.page.js';

export default nameCheck(
  'button, input, [role]',
  (element, role) => role === 'button' && !isImageButton(element),
);
