import {pageRulesOf} from '../page-rules.js';
import type {Rule} from '../rule.js';
import {contrast, contrastEnhanced} from './contrast/rule.js';
import {controlRules} from './controls.js';
import {focusVisible} from './focus-visible.js';
import {hiddenFocusable} from './hidden-focusable.js';
import {imageOfText} from './image-of-text.js';
import {keyboardTrap} from './keyboard-trap.js';
import {languageRules} from './languages.js';
import {orientationLock, reflow, spacingClipping, zoomClipping} from './layout.js';

/** Those most likely to leave their page as they found it come first, which saves replays. */
export const dropkerbRules: Rule[] = [
  ...pageRulesOf({name: 'dropkerb'}),
  ...languageRules,
  contrast,
  contrastEnhanced,
  imageOfText,
  spacingClipping,
  hiddenFocusable,
  focusVisible,
  keyboardTrap,
  orientationLock,
  zoomClipping,
  reflow,
  ...controlRules,
];
