import {allElements} from '../dom/walk.page.js';
import type {VisualApi} from './api.page.js';
import {freeze} from './freeze.page.js';
import {lacks, wake} from './loading.page.js';
import {holdMainPanel, scrollMainPanel} from './main-panel.page.js';
import {awaitChoice, chosenElements, placeChoice, selectorAround} from './places.page.js';
import {release} from './undo.page.js';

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
