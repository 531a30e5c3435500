export {paint, unpaint} from './paint.page.js';
export {findTexts, glyphsOf, unsteadyAmong} from './samples.page.js';
