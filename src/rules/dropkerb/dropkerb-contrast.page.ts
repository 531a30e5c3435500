import type {ContrastApi} from './contrast-api.page.js';
import {paint, unpaint} from './probes/contrast/paint.page.js';
import {findTexts, glyphsOf, unsteadyAmong} from './probes/contrast/samples.page.js';

export default {findTexts, glyphsOf, paint, unpaint, unsteadyAmong} satisfies ContrastApi;
