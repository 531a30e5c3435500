import type {KeyboardApi} from './dropkerb-api.page.js';
import * as advice from './probes/keyboard/advice.page.js';
import * as hiddenStops from './probes/keyboard/hidden-stops.page.js';
import * as tabStops from './probes/keyboard/tab-stops.page.js';
import * as traps from './probes/keyboard/traps.page.js';

export default {...tabStops, ...hiddenStops, ...traps, ...advice} satisfies KeyboardApi;
