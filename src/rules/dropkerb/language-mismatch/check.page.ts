export {passages} from '../language-code/check.page.js';
