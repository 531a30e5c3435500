import type {DrivingApi} from '../../model/page/rules-api.js';
import {handBack, takeOver} from '../own-rules/driving/custody.js';

export default {takeOver, handBack} satisfies DrivingApi;
