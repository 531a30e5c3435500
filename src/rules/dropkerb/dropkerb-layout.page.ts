import type {LayoutApi} from './dropkerb-api.page.js';
import * as clipping from './probes/layout/clipping.page.js';
import * as orientation from './probes/layout/orientation.page.js';
import * as reflow from './probes/layout/reflow.page.js';

export default {...orientation, ...clipping, ...reflow} satisfies LayoutApi;
