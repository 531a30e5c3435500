import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {joinPrompts} from '../../../src/analysis/prompts.js';
import {ruleTables} from '../../../src/engines/tables.js';
import {renderOutputs} from '../../../src/reporters/outputs.js';
import {concluded, htmlcs, saw, tested} from '../../support/observations.js';
import {el, page} from '../../support/page-model.js';
import {sampleReport} from '../../support/sample-report.js';
import {series} from '../../support/series.js';

const doubt = {outcome: 'cantTell'};
const outline = (acts, ...content) =>
  concluded(acts, content.length > 0 ? {pages: [page(...content)]} : {}).findings.map(
    ({defect, outcome, engines}) => `${defect} ${outcome} ${engines.map(({tool}) => tool)}`,
  );

describe('a doubt', () => {
  it('asks a question, where the failure of the same defect states a fault', () => {
    const of = more => concluded([tested('axe', [saw('color-contrast', '<p', more)])]).findings[0];
    expect(of(doubt)).toMatchObject({id: of({}).id, title: 'Does this text have enough contrast?'});
    expect(of(doubt).help).not.toBe(of({}).help);
    expect(of({}).title).toBe('Text has too little contrast');
  });

  it.each([
    ['htmlcs', htmlcs('1_3_1.H48')],
    ['htmlcs', htmlcs('1_4_10.C32,C31,C33,C38,SCR34,G206')],
    ['ibm', 'table_headers_related'],
    ['testaro', 'focInd'],
    ['axe', 'unheard-of'],
  ])('is not raised by %s with %s', (tool, rule) => {
    expect(outline([tested(tool, [saw(rule, '<p', doubt)])])).toEqual([]);
  });

  it('that is not raised still supports a failure', () => {
    const unsure = tested('ibm', [saw('svg_graphics_labelled', '<img')]);
    expect(outline([unsure])).toEqual([]);
    const {findings} = concluded([unsure, tested('axe', [saw('image-alt', '<img')])]);
    expect(findings).toMatchObject([{engines: [{tool: 'axe'}, {tool: 'ibm', unsure: true}]}]);
  });

  it('is not lost in a wider one that is not raised', () => {
    const wider = tested('aslint', [saw('missing_label', '<input')]);
    expect(outline([wider, tested('testaro', [saw('phOnly', '<input')])])).toEqual([
      'label-placeholder cantTell testaro',
    ]);
  });

  it('names an element, unless it is about the title or the language', () => {
    const at = place => outline([tested('axe', [saw('color-contrast', place, doubt)])]);
    expect([at(undefined), at('<html'), at('<body')]).toEqual([[], [], []]);
    const language = saw('language-mismatch', '<html', {...doubt, reasonID: 'page'});
    expect(outline([tested('dropkerb', [language])])).toEqual([
      'page-language-wrong cantTell dropkerb',
    ]);
  });

  it('about 44 px is never under an AA criterion', () => {
    const near = tested('testaro', [saw('targetsNear', '<a')]);
    expect(outline([near])).toEqual([]);
    expect(outline([near, tested('axe', [saw('target-size', '<a')])])).toEqual([
      'target-size failed axe',
    ]);
  });

  it.each([
    ['input_label_exists', el('progress', {id: 'it'}), 'meter-name cantTell ibm'],
    ['input_label_exists', el('select', {id: 'it'}), 'field-name failed ibm'],
    ['aria_widget_labelled', el('ul', {id: 'it', role: 'tree'}), 'control-name cantTell ibm'],
    ['aria_widget_labelled', el('li', {id: 'it', role: 'tab'}), 'control-name failed ibm'],
  ])('takes the place of a failure of %s by tag or role: %#', (rule, element, expected) => {
    expect(outline([tested('ibm', [saw(rule, 'id="it"')])], element)).toEqual([expected]);
  });

  it.each([
    ['div', ['role-missing cantTell ibm']],
    ['pre', []],
    ['x-chip', []],
  ])('about a tab stop with no role depends on its being a %s', (tag, expected) => {
    const stop = saw('element_tabbable_role_valid', 'tabindex', {reasonID: 'fail_no_valid_role'});
    expect(outline([tested('ibm', [stop])], el(tag, {tabindex: '0'}))).toEqual(expected);
  });

  it('is not settled by a rule of ours that looks only at components', () => {
    const ours = tested('dropkerb', [], {data: {cleared: {'component-name': []}}});
    const unsure = tested('ibm', [saw('input_label_exists', '<progress')]);
    expect(outline([unsure, ours], el('progress'))).toEqual(['meter-name cantTell ibm']);
  });

  it('is a question on an element, and costs no failure, whatever the rules', () => {
    const rules = Object.entries(ruleTables).flatMap(([tool, table]) =>
      Object.keys(table.rules).map(key => [tool, ...key.split('/')]),
    );
    const sighting = fc.tuple(
      fc.constantFrom(...rules),
      fc.constantFrom('<img', '<input', '<p', undefined),
      fc.constantFrom('failed', 'cantTell'),
    );
    const findingsOf = some =>
      concluded(
        some.map(([[tool, rule, reasonID], at, outcome]) =>
          tested(tool, [saw(rule, at, {reasonID, outcome})]),
        ),
      ).findings;
    const failed = findings => findings.flatMap(one => (one.outcome === 'failed' ? one.id : []));
    fc.assert(
      fc.property(fc.array(sighting, {minLength: 10, maxLength: 30}), some => {
        const findings = findingsOf(some);
        for (const {title, pathID} of findings.filter(({outcome}) => outcome === 'cantTell')) {
          expect([title.at(-1), typeof pathID]).toEqual(['?', 'string']);
        }
        const certain = some.filter(([, , outcome]) => outcome === 'failed');
        expect(failed(findings).sort()).toEqual(failed(findingsOf(certain)).sort());
      }),
      {seed: 17, numRuns: 60},
    );
  });
});

it.each([
  ['axe', 'scrollable-region-focusable'],
  ['pour', 'scrollable-region-focusable'],
  ['alfa', 'r84'],
  ['qualWeb', 'QW-ACT-R43'],
])('a scroller is no finding on the word of %s', (tool, rule) => {
  expect(outline([tested(tool, [saw(rule, '<p')])])).toEqual([]);
});

describe('a prompt', () => {
  const links = tested('dropkerb', [saw('link-review', '<html', doubt)]);
  const images = tested('htmlcs', [
    saw(htmlcs('1_1_1.H67.2'), '<img', doubt),
    saw(htmlcs('1_1_1.H67.2'), '<input'),
  ]);

  it('is asked once for all elements and checkpoints, and is no finding', () => {
    const {findings, prompts} = concluded([links, images, {...links, checkpoint: null}]);
    expect(findings).toEqual([]);
    expect(prompts).toMatchObject([
      {id: 'image-name-review', wcag: ['1.1.1']},
      {id: 'link-review', level: 'A', wcag: ['2.4.4'], actRules: ['5effbb']},
    ]);
  });

  it('takes the place of a doubt about skipping blocks, but not of a failure', () => {
    const of = more => concluded([tested('axe', [saw('bypass', '<html', more)])]);
    expect(of(doubt)).toMatchObject({findings: [], prompts: [{id: 'bypass'}]});
    expect(of({}).findings).toMatchObject([{defect: 'bypass', outcome: 'failed'}]);
    expect(of({}).prompts).toBeUndefined();
  });

  it("is asked once in a site's report", async () => {
    const site = await series().site({'/': {acts: [links]}, '/about': {acts: [images, links]}});
    expect(site.prompts.map(({id}) => id)).toEqual(['image-name-review', 'link-review']);
  });

  it('gathers the ACT rules of all that raised it', () => {
    const [prompt] = concluded([links]).prompts;
    expect(joinPrompts([prompt, {...prompt, actRules: ['000000']}])).toEqual([
      {...prompt, actRules: ['000000', '5effbb']},
    ]);
  });

  it('is in report.html and agent.json, as text', async () => {
    const prompts = concluded([links]).prompts.map(one => ({...one, help: 'Read <b>all</b>.'}));
    const outputs = renderOutputs({...(await sampleReport({start: []})), prompts}, []);
    const [html, agent] = outputs.map(({content}) => content);
    expect(html).toContain('Is it clear where each link leads?');
    expect(html).not.toContain('<b>all</b>');
    expect(JSON.parse(agent).prompts).toEqual(prompts);
  });
});
