import type {VisualApi} from '../../model/page/visual-api.js';
import {freeze} from '../capture/freeze.js';
import {lacks, wake} from '../capture/loading.js';
import {awaitChoice, placeChoice, selectorAround} from '../capture/places.js';
import {release} from '../capture/undo.js';

const api: VisualApi = {wake, lacks, freeze, awaitChoice, placeChoice, selectorAround, release};

export default api;
