import type {EngineId} from '../../model/engines.js';

/** How one engine's messages become sentences that say what it saw. */
export interface Dialect {
  /** Replacements, made in order. A message that they leave empty gives way to our own words. */
  rewordings?: [RegExp, string][];
  /** After the first thing that it saw, it only explains. */
  lectures?: boolean;
  /** Its requirements name the attributes and roles at fault, so they follow our own words. */
  exact?: boolean;
  /** It repeats the page's values without quotes, so a tag or a placeholder may be the page's. */
  echoes?: boolean;
  /** Its messages for these outcomes only name the rule or the criterion. */
  namesRule?: ('failed' | 'cantTell')[];
}

const alfa: Dialect = {
  namesRule: ['cantTell'],
  rewordings: [
    [/`/g, ''],
    // The engine gives the message of a pass.
    [/^The grouping element has an /, 'The grouping element has no '],
    [/ which not inside /, ' that is not inside '],
  ],
};

const aslint: Dialect = {
  lectures: true,
  rewordings: [
    // It quotes whole elements, with their content.
    [/^Expected <code><([\w-]+).* to be <code><(h\d+)>.*/, 'The heading is "$1" where "$2" is due'],
    [/^The label has no content.*/, 'The label has no content'],
    [/<code><([\w-]+).*?(<\/code>|$)/g, '"$1"'],
    [/<\/?q>/g, '"'],
    [/<\/p>|<br ?\/?>/g, '. '],
    [/<?\/code>|<\/?(a|acronym|code|kbd|p|small|strong)\b[^<>]*>/g, ''],

    [/^Expected attribute id to be defined .*/, 'The field has no id for a label to refer to'],
    [/^Expected element "label" to be .*/, "No label refers to the field's id"],
    [/^Expected "label" not to be associated .*/, 'The label refers to something that is no field'],
    [/^Expected (?:attribute )?(\S+) (attribute )?not to be empty.*/, 'The $1 attribute is empty'],
    [/^Expected title attribute to be defined.*/, 'The frame has no title attribute'],
    [/tabindex="(tabindex="[^"]*")"/, '$1'],
    [/^Expected attribute (.*) not to be defined.*/, 'The element has a needless $1'],
    [/^Expected (\S+) not to be a child of (\S+)\./, 'A $1 element is inside $2'],
    [/^Expected (one of the token|attribute .* only once).*/, ''],
    [/^Positive (\S+) should not be used/, 'The element has $1'],
    [/^The URI (.*?) defined in anchor href .*/, 'The link leads to "$1", which is no real place'],
    [/^Attribute (.*) should be unique\. It has been defined/, 'The attribute $1 occurs'],
    [/, and must not be used by authors/, ''],
    [/^Ensure all related checkboxes .*/, 'Checkboxes with one name are not in a group'],
    [
      /^This element must only contain .*/,
      'The navigation landmark holds another kind of landmark',
    ],
    [/^Use role="application" carefully.*/, 'The element has the role "application"'],
    [
      /^Check that the information conveyed by colors (.*) is also .*/,
      'The text names a colour: $1',
    ],
    [/^Elements with an attribute ids: (.*?) defined in .* are empty.*/, 'The label "$1" is empty'],
    [/^Elements with an attribute ids: (.*?) defined in .*/, 'No element has the id "$1"'],
    [/^Founded (\S+) as the first .*/, 'The fieldset begins with $1, and not with a legend'],
    [/^Images with an empty alt .*/, 'The image has an empty alt attribute, and yet a title'],
    [/^The (\w+) should have a description, but .*/, 'The $1 has no content'],
    [/^You have no defined /, 'There are no '],
    [/^You have not (defined|provided) (an?|any) /, 'There is no '],
    [/^You have (defined|used) /, 'The markup has '],
    [/^Element have /, 'The element has '],
    // These begin with the rule, and go on to its reasons.
    [/^(Content can be|Is API|Ensure links|The verb|Audio content|The text within).*/, ''],
  ],
};

const axe: Dialect = {
  rewordings: [
    // The rule's own name comes first. A list of every way to give a name says only that none does.
    [/^.*aria-labelledby attribute does not exist, references.*/, ''],
    [/^[^;]*\b(must|should)\b[^;]*; /, ''],
    [/; Element's default semantics were not overridden [^;]*/, ''],
    [/(?<![.?]); (?=[A-Z<]|aria-)/g, '. '],
    [/([.?]); /g, '$1 '],
    [/^the /, 'The '],
    [/, should be at least /g, ', against a minimum of '],
    [
      /^(\S+) in the style attribute must not use !important, or be at (\S+) \(current (\S+)\)/,
      'The style attribute fixes $1 at $3 with !important, which is less than $2',
    ],
    [
      /^ARIA roles? (.*) must be removed when .*/,
      'The hidden element has a role that is not allowed: $1',
    ],
    [/ and should not be used:/, ':'],
    [/ that must be lowercase:/, ' that are not in lower case:'],
    [/ must use a technique to announce the message.*/, ' is not announced'],
    [/ You will need to trigger .*/, ''],
    [/`/g, '"'],
  ],
};

const htmlcs: Dialect = {
  rewordings: [
    [/ (Valid (names|values) are|Recommendation:|Submit buttons are|A value is exposed) .*/, ''],
    [/^This (\w+)input element/, 'This $1 input'],
    [/, which is considered a failure of this Success Criterion/, ''],
    [
      /^The heading structure .* This (h\d+) .* an (h\d+)\b.*/,
      'The heading is "$1" where "$2" is due',
    ],
    [/^Interfering with .*/, 'The viewport settings may keep visitors from zooming'],
    [/^Align attributes\./, 'The element has an align attribute'],
    [
      /^Ensure .* provided by (.*) (on|over|out of) this element .*/,
      'The element answers to $1 $2 it',
    ],
    [/^(.*) in its autocomplete attribute: \.$/, '$1 in its autocomplete attribute'],
  ],
};

const ibm: Dialect = {
  exact: true,
  rewordings: [
    [
      /^Element ("[^"]*") should not be focusable within .*/,
      'Element $1 is focusable in hidden content',
    ],
    [/^CSS !important should not be used in inline ‘(.*)’ style/, 'The inline $1 is !important'],
    [/^Check page does not .*/, ''],
  ],
};

const nu: Dialect = {
  exact: true,
  echoes: true,
  rewordings: [
    [/ \((Suppressing further errors|If you disagree with this warning).*/, ''],
    [/^Bad value for attribute /, 'Empty value for attribute '],
    [/ must not appear as /, ' appears as '],
    [/ must be contained in, or owned by,/, ' is not contained in, or owned by,'],
  ],
};

const qualWeb: Dialect = {
  rewordings: [
    [/^\[\w+\] /, ''],
    [/`/g, ''],
    // A rule that is made of others names only their codes.
    [/^(The rule (failed|can't tell)|No test targets found|No incorrect elements|For each).*/, ''],
    [/^The test target (accessible name|parent)/, "The element's $1"],
    [/^The test target (\S+ attribute)/, "The element's $1"],
    [/\btest target( element)?/g, 'element'],
    [/ \(''\)| - Amend it .*/g, ''],
    [/ the role \.$/, ' its role'],
    [/( not used semantically){2}/, ' outside a list'],
    // The engine gives the message of a pass.
    [/ not equal to justify/, ' equal to justify'],
  ],
};

export const dialects: Partial<Record<EngineId, Dialect>> = {
  alfa,
  aslint,
  axe,
  // Its message is a tooltip of several paragraphs, on why the rule matters.
  ed11y: {rewordings: [[/.*/, '']]},
  htmlcs,
  ibm,
  nuVal: nu,
  nuVnu: nu,
  pour: {namesRule: ['failed', 'cantTell']},
  qualWeb,
  surea11y: {},
  wave: {},
};
