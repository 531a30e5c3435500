// Makes a document look the same in every capture. `release` undoes all of it.
import {freeze} from './freeze.page.js';
import {loadLazyContent, missingContent} from './loading.page.js';
import {holdMainPanel, scrollMainPanel} from './main-panel.page.js';
import {awaitChoice, placeChoice, selectorAround} from './places.page.js';
import {release} from './undo.page.js';

export default {
  loadLazyContent,
  missingContent,
  freeze,
  awaitChoice,
  placeChoice,
  selectorAround,
  holdMainPanel,
  scrollMainPanel,
  release,
};
