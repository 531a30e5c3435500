import type {ContrastApi} from '../../model/page/contrast-api.js';
import {paint, unpaint} from '../own-rules/dropkerb/probes/contrast/paint.js';
import {findTexts, glyphsOf, unsteadyAmong} from '../own-rules/dropkerb/probes/contrast/samples.js';

export default {findTexts, glyphsOf, paint, unpaint, unsteadyAmong} satisfies ContrastApi;
