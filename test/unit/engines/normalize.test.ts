import {readFileSync} from 'node:fs';
import {describe, expect, it} from 'vitest';
import {refinedRuleID} from '../../../src/engines/aslint/rule-ids.js';
import {loadEngine} from '../../../src/engines/index.js';

/** The real engine's output on `engines/faults.html`. */
const recorded = which =>
  JSON.parse(
    readFileSync(new URL(`../../fixtures/engines/recorded/${which}.json`, import.meta.url), 'utf8'),
  );
const normalize = async (which, raw = recorded(which)) =>
  (await loadEngine(which)).normalize(raw, {type: 'test', which});
const lines = ({citations}) =>
  citations.map(
    one =>
      `${one.ruleID} ${one.ordinalSeverity} ${one.outcome} ${one.element.pathID.split('/').at(-1)}`,
  );

describe('recorded output', () => {
  it('of Editoria11y has errors, and warnings that need judgement', async () => {
    const result = await normalize('ed11y');
    expect(lines(result)).toEqual([
      'altMissing 2 failed img[1]',
      'headingLevelSkipped 0 cantTell h3[1]',
    ]);
    expect(result.citations.map(({uncertainty}) => uncertainty)).toEqual([
      undefined,
      'judgement-required',
    ]);
    expect(result.citations[0].what).not.toMatch(/\s\s/);
    expect(result.native).toMatchObject({resultCount: 2, errorCount: 1, warningCount: 1});
  });

  it('of Pour is graded by impact, doubts first', async () => {
    const result = await normalize('pour');
    expect(lines(result)).toEqual([
      'color-contrast 1 cantTell p[3]',
      'image-alt 3 failed img[1]',
      'color-contrast 3 failed p[1]',
      'heading-order 2 failed h3[1]',
    ]);
    expect(result.native.violations[0]).toMatchObject({
      wcag: '1.1.1',
      xPath: '/html/body/main[1]/img[1]',
    });
  });

  it('of SureA11y is graded likewise', async () => {
    expect(lines(await normalize('surea11y'))).toEqual([
      'contrast-computable 1 cantTell p[3]',
      'img-alt-present 3 failed img[1]',
    ]);
  });
});

it('keeps only known kinds of uncertainty, and only on doubts', async () => {
  const raw = recorded('surea11y');
  const [doubt, failure] = raw.results[0].findings;
  const extra = {uncertainty: 'not-computable', needed: ` Check\n${'x'.repeat(400)}`};
  raw.results[0].findings = [
    {...doubt, ...extra},
    {...doubt, uncertainty: 'newer'},
    {...failure, ...extra},
  ];
  const {citations} = await normalize('surea11y', raw);
  expect(citations.map(({uncertainty, needed}) => [uncertainty, needed?.length])).toEqual([
    ['not-computable', 300],
    [undefined, undefined],
    [undefined, undefined],
  ]);
});

it('says so when an engine was not allowed to probe', async () => {
  const {data} = await normalize('pour', {...recorded('pour'), refusal: 'No replay.'});
  expect(data.rulePreventions).toEqual({focus: 'No replay.'});
});

it.each([
  ['missing_label', 'id to be defined', 'missing_labelN'],
  ['missing_label', 'other words', 'missing_label'],
  ['table_missing_description', 'describedby is empty', 'table_missing_descriptionDE'],
  ['color_contrast_aaa', 'transparent, at least 7:1', 'color_contrast_aaaB'],
  [
    'color_contrast_state_pseudo_classes_hover',
    'at least 3:1',
    'color_contrast_state_pseudo_classes_abstract3',
  ],
  ['color_contrast_state_pseudo_classes_hover', '', 'color_contrast_state_pseudo_classes_hover'],
])("refines ASLint's %s by the words %j", (id, what, refined) => {
  expect(refinedRuleID(id, what)).toBe(refined);
});
