import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {dialects} from '../../../src/analysis/messages/dialects.js';
import {messageOf, unlistedTitleOf} from '../../../src/analysis/messages/index.js';
import {concluded, saw, tested} from '../../support/observations.js';

const own = 'Our words.';
const said = (what, outcome = 'failed') => ({ruleID: 'rule', what, outcome}) as never;
const shown = (tool, what, outcome = 'failed', isDoubt = outcome !== 'failed') =>
  messageOf(tool, said(what, outcome), {title: 'Our words', isDoubt});

describe('a message', () => {
  it.each([
    [
      'alfa',
      'The `<iframe>` does not have an accessible name',
      'The "iframe" does not have an accessible name.',
    ],
    [
      'alfa',
      'The grouping element has an accessible name',
      'The grouping element has no accessible name.',
    ],
    [
      'aslint',
      'Expected <code><h3 class="a">\n\tSpring\n</h3></code> to be <code><h2></code>',
      'The heading is "h3" where "h2" is due.',
    ],
    [
      'aslint',
      'The <code><hr></code> element adds <q>noise</q>. For example it is read out.',
      'The "hr" element adds "noise".',
    ],
    [
      'aslint',
      'Expected attribute <code>tabindex="tabindex="0""</code> not to be defined.',
      'The element has a needless tabindex="0".',
    ],
    [
      'axe',
      'Required ARIA attributes must be provided; Required ARIA attribute not present: aria-checked',
      'Required ARIA attribute not present: aria-checked.',
    ],
    [
      'axe',
      'All touch targets must be 24px large; Target has insufficient size (9px by 17px, should be at least 24px by 24px). Is this a target?; Target has insufficient space',
      'Target has insufficient size (9px by 17px, against a minimum of 24px by 24px). Is this a target? Target has insufficient space.',
    ],
    [
      'htmlcs',
      'This textinput element does not have a name. Valid names are: title 4_1_2_attribute.',
      'This text input does not have a name.',
    ],
    [
      'htmlcs',
      'Img element missing an alt attribute. Use the alt attribute.',
      'Img element missing an alt attribute.',
    ],
    [
      'ibm',
      '<fieldset> element does not have a <legend>',
      'The "fieldset" element does not have a "legend".',
    ],
    [
      'nuVnu',
      'Bad value {{url}} for attribute href on element a: A URL must not have braces.',
      'Bad value {{url}} for attribute href on element a: A URL must not have braces.',
    ],
    [
      'qualWeb',
      "[failed] The test target accessible name doesn't exist or it's empty ('').",
      "The element's accessible name doesn't exist or it's empty.",
    ],
    ['surea11y', 'Missing alt attribute on <img>.', 'Missing alt attribute on "img".'],
    ['dropkerb', 'The role tab must be owned by <b>.', 'The role tab must be owned by <b>.'],
  ])('of %s says what was seen: %s', (tool, what, expected) => {
    expect(shown(tool, what)).toBe(expected);
  });

  it.each([
    ['alfa', 'Focus Visible', 'cantTell'],
    ['aslint', 'Content can be presented without loss of information.', 'cantTell'],
    ['aslint', 'The text alternative to <% 0 %> contains only whitespace.', 'failed'],
    ['axe', 'Elements must only use permitted ARIA attributes', 'failed'],
    [
      'axe',
      'Page should contain a level-one heading; Page must have a level-one heading',
      'failed',
    ],
    ['axe', 'Aside should be at the top; The null landmark is contained in another.', 'failed'],
    [
      'ed11y',
      '<p>Screen readers dictate the url.</p><p><strong>To fix:</strong> add one.</p>',
      'failed',
    ],
    ['htmlcs', '1_3_5_H98.Purpose', 'failed'],
    ['htmlcs', 'Check that this element has an inherited background colour.', 'cantTell'],
    ['pour', 'Every <img> needs a text alternative', 'failed'],
    ['qualWeb', '[failed] The test target refreshes after {seconds} seconds.', 'failed'],
    ['qualWeb', '[warning] No test targets found.QW-ACT-R63', 'cantTell'],
    ['wave', '', 'failed'],
  ])('of %s gives way to our words: %s', (tool, what, outcome) => {
    expect(shown(tool, what, outcome)).toBe(own);
  });

  it('keeps a requirement that names what is at fault, after our words', () => {
    const what = 'A document must not include more than one autofocus attribute.';
    expect(shown('nuVnu', what)).toBe(`${own} ${what}`);
  });

  it("does not state an unreliable rule's failure as a fact", () => {
    const what = 'The element <img> has no role';
    const acts = [tested('ibm', [saw('aria_eventhandler_role_valid', '<img', {what})])];
    const report = concluded(acts);
    expect(report.findings).toMatchObject([
      {outcome: 'cantTell', engines: [{what: 'Not confirmed: The element "img" has no role.'}]},
    ]);
    expect(report.acts[0].result.standardResult.instances[0].what).toBe(what);
  });
});

it.each([
  ['qualWeb', '[failed] The `<x>` element is empty.', 'The "x" element is empty'],
  ['axe', 'Tabs must have panels', 'Axe reports its rule rule: Tabs must have panels.'],
  ['axe', 'some_key', 'Axe reports its rule rule'],
])('a rule of %s that the tables lack has a readable title: %s', (tool, what, title) => {
  expect(unlistedTitleOf(tool as never, said(what))).toBe(title);
});

describe('whatever an engine says', () => {
  const runs = {seed: 17, numRuns: 500};
  const tools = Object.keys(dialects).filter(tool => !dialects[tool].echoes);
  const faults = ['<code>', '</p>', '<td id=a>', '{attr}', '{{id}}', '%0', '4_1_2_attribute'];
  const words = ['The', 'link', 'is', 'must', 'Check', 'empty.', '4.5:1', ';', '\n', ...faults];
  const text = fc.array(fc.constantFrom(...words), {maxLength: 200}).map(list => list.join(' '));

  it('a finding shows one short line, without tags, keys or placeholders', () => {
    fc.assert(
      fc.property(fc.constantFrom(...tools), text, (tool, what) => {
        const message = shown(tool, what);
        expect(message).toMatch(/^.{2,399}[.…]$/);
        expect(faults.filter(fault => message.includes(fault))).toEqual([]);
      }),
      runs,
    );
  });

  it('what it quotes from the page is neither judged nor changed', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...words.filter(word => word !== '\n'))), quoted => {
        const what = `The value "${quoted.join(' ')}" is not valid.`;
        expect(shown('ibm', what)).toBe(what);
      }),
      runs,
    );
  });
});
