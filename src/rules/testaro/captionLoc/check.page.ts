import {isFirstChildOf} from '../../../dom/elements.page.js';
import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({
  candidates: 'caption',
  judge: caption => !isFirstChildOf(caption, 'table'),
});
