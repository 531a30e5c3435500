import {locate} from '../../dom/locate.page.js';
import type {ElementRef} from '../../model/paths.js';
import {selectAll} from '../shared/select.page.js';

export default {
  /** `null` for a selector that names no element. */
  locateSelectors: (selectors: string[]): (ElementRef | null)[] =>
    selectors
      .map(selector => selectAll(document, selector)[0])
      .map(element => (element ? locate(element) : null)),
};
