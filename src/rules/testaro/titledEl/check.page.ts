import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({candidates: '[title]:not(iframe, link, style)'});
