import {isImageButton, nameCheck} from '../shared/names.page.js';

export default nameCheck('input', isImageButton);
