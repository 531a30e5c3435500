import {hasScripts} from '../driving/scripts.page.js';
import type {ControlsApi} from './dropkerb-api.page.js';
import * as bypass from './probes/controls/bypass.page.js';
import * as deviceMotion from './probes/controls/device-motion.page.js';
import * as moving from './probes/controls/moving.page.js';
import {linkedPages, marksOfPage} from './probes/controls/repeated.page.js';
import * as shortcuts from './probes/controls/shortcuts.page.js';
import * as sounds from './probes/controls/sounds.page.js';

export default {
  hasScripts,
  linkedPages,
  marksOfPage,
  ...shortcuts,
  ...deviceMotion,
  ...moving,
  ...sounds,
  ...bypass,
} satisfies ControlsApi;
