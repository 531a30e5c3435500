import {pageRulesOf} from '../page-rules.js';
import type {Rule} from '../rule.js';
import {orientationLock} from './orientation-lock.js';

export const dropkerbRules: Rule[] = [...pageRulesOf({name: 'dropkerb'}), orientationLock];
