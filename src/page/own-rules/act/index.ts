// Rules that follow the definitions of the W3C's ACT rules, and need only read a page.
import type {PageRule} from '../rule.js';
import {ariaAttributeRules} from './aria-attributes.js';
import {ariaRoleRules} from './aria-roles.js';
import {autocomplete} from './autocomplete.js';
import {documentRules} from './document.js';
import {keyboardRules} from './keyboard.js';
import {labelInName} from './label-in-name.js';
import {linkRules} from './links.js';
import {mediaAlternative} from './media.js';
import {nameRules} from './names.js';
import {spacingRules} from './spacing.js';
import {tableRules} from './tables.js';
import {wordingRules} from './wording.js';

export const actRules: PageRule[] = [
  labelInName,
  autocomplete,
  ...spacingRules,
  ...wordingRules,
  ...documentRules,
  ...nameRules,
  ...ariaRoleRules,
  ...ariaAttributeRules,
  ...tableRules,
  ...keyboardRules,
  ...linkRules,
  mediaAlternative,
];
