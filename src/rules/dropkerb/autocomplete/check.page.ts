import {tokensOf} from '../../../dom/elements.page.js';
import {isExposed, isTrue, statedTabIndexOf} from '../../../dom/exposure.page.js';
import {nearest} from '../../../dom/flat-tree.page.js';
import {roleOf} from '../../../dom/roles.page.js';
import {isInSight} from '../../../dom/visibility.page.js';
import {isKindOf} from '../../../model/aria.js';
import {doubt, elementCheck} from '../../checks.page.js';

/** HTML's autofill field names. Those for a way of contact may follow `home`, `work` and the like. */
const fields = `name honorific-(prefix|suffix) (given|additional|family)-name nickname username
  (new|current)-password one-time-code organization(-title)? street-address address-line[1-3]
  address-level[1-4] country(-name)? postal-code cc-((given|additional|family)-)?name
  cc-(number|exp|exp-month|exp-year|csc|type) transaction-(currency|amount) language
  bday(-day|-month|-year)? sex url photo`;
const contacts =
  'tel(-country-code|-national|-area-code|-local(-prefix|-suffix)?|-extension)? email impp';

const anyOf = (names: string): string => `(${names.replace(/\s+/g, '|')})`;
const grammar = new RegExp(
  `^(section-\\S* )?((shipping|billing) )?(${anyOf(fields)}|((home|work|mobile|fax|pager) )?${anyOf(contacts)})( webauthn)?$`,
);
/** What authors write to switch autofill off, since browsers ignore `off`. */
const refusal = /^(no|nope|none|false|true|disabled|enabled|undefined|null|x?on|.*off)$/;

const disabledAround = nearest(element => isTrue(element, 'aria-disabled'));

function statedPurposeOf(field: Element): string {
  return tokensOf(field, 'autocomplete').join(' ').toLowerCase();
}

function acceptsInput(field: Element): boolean {
  const hasFixedValue =
    field instanceof HTMLInputElement &&
    /^(hidden|button|submit|reset|image|checkbox|radio|file)$/.test(field.type);
  const role = roleOf(field) ?? 'textbox';
  const isStatic = statedTabIndexOf(field) < 0 && !isKindOf(role, 'widget');
  const isDisabled = field.matches(':disabled') || disabledAround(field);
  return !hasFixedValue && !isStatic && !isDisabled && (isExposed(field) || isInSight(field));
}

export default elementCheck({
  candidates: ':is(input, select, textarea)[autocomplete]',
  judge(field) {
    const purpose = statedPurposeOf(field);
    if (/^(|on|off)$/.test(purpose) || grammar.test(purpose) || !acceptsInput(field)) return false;
    return !refusal.test(purpose) || doubt('If the field asks about its user, name its purpose.');
  },
  // A purpose is still conveyed where it does not suit the field's type.
  clears: field => grammar.test(statedPurposeOf(field)),
});
