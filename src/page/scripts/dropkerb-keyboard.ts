import type {KeyboardApi} from '../../model/page/dropkerb-api.js';
import * as advice from '../own-rules/dropkerb/probes/keyboard/advice.js';
import * as hiddenStops from '../own-rules/dropkerb/probes/keyboard/hidden-stops.js';
import * as tabStops from '../own-rules/dropkerb/probes/keyboard/tab-stops.js';
import * as traps from '../own-rules/dropkerb/probes/keyboard/traps.js';

export default {...tabStops, ...hiddenStops, ...traps, ...advice} satisfies KeyboardApi;
