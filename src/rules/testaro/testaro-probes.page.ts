import {disturbance} from '../driving/widget.page.js';
import * as buttonMenu from './probes/button-menu.page.js';
import * as focAll from './probes/foc-all.page.js';
import * as focInd from './probes/foc-ind.page.js';
import * as focVis from './probes/foc-vis.page.js';
import * as hovInd from './probes/hov-ind.page.js';
import * as hover from './probes/hover.page.js';
import * as motion from './probes/motion.page.js';
import * as tabNav from './probes/tab-nav.page.js';
import type {ProbesApi} from './probes-api.page.js';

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
