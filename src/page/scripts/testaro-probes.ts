import type {ProbesApi} from '../../model/page/testaro-probes-api.js';
import {disturbance} from '../own-rules/driving/widget.js';
import * as buttonMenu from '../own-rules/testaro/probes/button-menu.js';
import * as focAll from '../own-rules/testaro/probes/foc-all.js';
import * as focInd from '../own-rules/testaro/probes/foc-ind.js';
import * as focVis from '../own-rules/testaro/probes/foc-vis.js';
import * as hovInd from '../own-rules/testaro/probes/hov-ind.js';
import * as hover from '../own-rules/testaro/probes/hover.js';
import * as motion from '../own-rules/testaro/probes/motion.js';
import * as tabNav from '../own-rules/testaro/probes/tab-nav.js';

export default {
  disturbance,
  ...motion,
  ...buttonMenu,
  ...focAll,
  ...focInd,
  ...focVis,
  ...hover,
  ...hovInd,
  ...tabNav,
} satisfies ProbesApi;
