import type {Engine} from '../engine.js';
import {normalize, type ProbingRaw, scanPage, scanProbingIfNeeded} from '../shared/probing.js';
import {supplied} from '../shared/supplied-file.js';

export const pour: Engine<'pour', ProbingRaw> = {
  ...supplied('pour'),

  async collect(test) {
    const page = await test.target.sharedPage();
    // Pour pauses as it runs, so in a shared world the page's own scripts would be blocked too.
    if (!page.tab.document.isolated) return scanPage(test, await test.target.sealedPage(), true);
    return scanProbingIfNeeded(test, page);
  },

  normalize,
};
