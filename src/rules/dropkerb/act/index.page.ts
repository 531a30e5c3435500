// Rules that follow the definitions of the W3C's ACT rules, and need only read a page.
import type {PageRule} from '../../rule.page.js';
import {ariaAttributeRules} from './aria-attributes.page.js';
import {ariaRoleRules} from './aria-roles.page.js';
import {autocomplete} from './autocomplete.page.js';
import {documentRules} from './document.page.js';
import {keyboardRules} from './keyboard.page.js';
import {labelInName} from './label-in-name.page.js';
import {linkRules} from './links.page.js';
import {mediaAlternative} from './media.page.js';
import {nameRules} from './names.page.js';
import {spacingRules} from './spacing.page.js';
import {tableRules} from './tables.page.js';
import {wordingRules} from './wording.page.js';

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
