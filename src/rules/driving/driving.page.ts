import type {DrivingApi} from '../output.page.js';
import {handBack, takeOver} from './custody.page.js';

export default {takeOver, handBack} satisfies DrivingApi;
