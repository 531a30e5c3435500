import {locate} from '../../dom/locate.page.js';
import {selectIfValid} from '../../dom/walk.page.js';
import type {ElementRef} from '../../model/paths.js';

export default {
  /** `null` for a selector that names no element. */
  locateSelectors: (selectors: string[]): (ElementRef | null)[] =>
    selectors
      .map(selector => selectIfValid(selector, [document])?.[0])
      .map(element => (element ? locate(element) : null)),
};
