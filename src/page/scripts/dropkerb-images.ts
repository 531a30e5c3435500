import type {ImagesApi} from '../../model/page/dropkerb-api.js';
import {judgeImages} from '../own-rules/dropkerb/probes/images/images.js';

export default {judgeImages} satisfies ImagesApi;
