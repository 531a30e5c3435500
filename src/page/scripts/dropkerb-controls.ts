import type {ControlsApi} from '../../model/page/dropkerb-api.js';
import {hasScripts} from '../own-rules/driving/scripts.js';
import * as bypass from '../own-rules/dropkerb/probes/controls/bypass.js';
import * as deviceMotion from '../own-rules/dropkerb/probes/controls/device-motion.js';
import * as moving from '../own-rules/dropkerb/probes/controls/moving.js';
import {linkedPages, marksOfPage} from '../own-rules/dropkerb/probes/controls/repeated.js';
import * as shortcuts from '../own-rules/dropkerb/probes/controls/shortcuts.js';
import * as sounds from '../own-rules/dropkerb/probes/controls/sounds.js';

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
