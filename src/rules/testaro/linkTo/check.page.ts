import {bodyCheck} from '../shared/body-check.page.js';
import {isPainted} from '../shared/painted.page.js';

export default bodyCheck({
  candidates: 'a:not([href])',
  judge: isPainted,
});
