import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({candidates: 'a[target=_blank]'});
