import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({candidates: 'a:is([charset], [coords], [name], [rev], [shape])'});
