import {pageRulesOf} from '../page-rules.js';
import type {Rule} from '../rule.js';
import {contrast, contrastEnhanced} from './contrast/rule.js';
import {orientationLock} from './orientation-lock.js';

export const dropkerbRules: Rule[] = [...pageRulesOf({name: 'dropkerb'}), contrast, contrastEnhanced, orientationLock];
