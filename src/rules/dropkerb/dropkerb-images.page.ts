import type {ImagesApi} from './dropkerb-api.page.js';
import {judgeImages} from './probes/images/images.page.js';

export default {judgeImages} satisfies ImagesApi;
