import type {LayoutApi} from '../../model/page/dropkerb-api.js';
import * as clipping from '../own-rules/dropkerb/probes/layout/clipping.js';
import * as orientation from '../own-rules/dropkerb/probes/layout/orientation.js';
import * as reflow from '../own-rules/dropkerb/probes/layout/reflow.js';

export default {...orientation, ...clipping, ...reflow} satisfies LayoutApi;
