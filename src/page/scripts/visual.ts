import type {VisualApi} from '../../model/page/visual-api.js';
import {freeze} from '../capture/freeze.js';
import {lacks, wake} from '../capture/loading.js';
import {holdMainPanel, scrollMainPanel} from '../capture/main-panel.js';
import {awaitChoice, chosenElements, placeChoice, selectorAround} from '../capture/places.js';
import {release} from '../capture/undo.js';
import {allElements} from '../dom/walk.js';

const api: VisualApi = {
  wake,
  lacks,
  freeze,
  awaitChoice,
  placeChoice,
  selectorAround,
  holdMainPanel: within => holdMainPanel(within === 'page' ? allElements() : chosenElements()),
  scrollMainPanel,
  release,
};

export default api;
