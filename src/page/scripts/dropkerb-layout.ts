import type {LayoutApi} from '../../model/page/dropkerb-api.js';
import * as orientation from '../own-rules/dropkerb/probes/orientation.js';

export default {...orientation} satisfies LayoutApi;
