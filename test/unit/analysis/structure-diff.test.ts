import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {changedScope} from '../../../src/analysis/scope.js';
import {diffStructure} from '../../../src/analysis/structure-diff.js';
import {anyPage, catalogOf, el, page} from '../../support/page-model.js';

const diff = (before, after) => diffStructure(catalogOf(before), catalogOf(after));
const isInside = (path, outer) => path.startsWith(`${outer}/`);

function reference(before, after) {
  const twin = (entry, others) => others.find(other => other.pathID === entry.pathID);
  const paths = entries => entries.map(entry => entry.pathID);
  const kept = after.filter(entry => twin(entry, before));
  const sameTag = entry => twin(entry, before).startTag === entry.startTag;
  const added = paths(after.filter(entry => !twin(entry, before)));
  const removed = paths(before.filter(entry => !twin(entry, after)));
  const changed = paths(kept.filter(entry => !sameTag(entry)));
  const textChanged = paths(
    kept.filter(one => sameTag(one) && twin(one, before).text !== one.text),
  );
  const survivors = removed.map(path => paths(after).findLast(outer => isInside(path, outer)));
  const structural = [...added, ...changed, ...survivors];
  const innermost = textChanged.filter(
    path => ![...structural, ...textChanged].some(other => isInside(other, path)),
  );
  const all = [...new Set([...structural, ...innermost])];
  const roots = all.filter(path => !all.some(outer => isInside(path, outer))).sort();
  return {added, removed, changed, textChanged, roots};
}

const edits = [
  node => node.children.pop(),
  node => node.children.unshift(el('span', {}, 'New')),
  node => Object.assign(node, {text: 'Edited'}),
  node => Object.assign(node, {attributes: {hidden: ''}}),
];

describe('diffStructure', () => {
  it('agrees with the definition, on edited and on unrelated pages', () => {
    const someEdits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...edits)), {maxLength: 4});
    fc.assert(
      fc.property(anyPage, fc.option(anyPage, {freq: 2}), someEdits, (one, other, steps) => {
        const edited = structuredClone(other ?? one);
        for (const [at, edit] of steps) {
          const entries = catalogOf(edited).slice(3);
          edit(entries[at % entries.length].node);
        }
        const [before, after] = [catalogOf(one), catalogOf(edited)];
        const lists = reference(before, after);
        const lengths = Object.entries({before, after, ...lists}).map(([key, list]) => [
          key,
          list.length,
        ]);
        expect(diffStructure(before, after)).toEqual({
          ...lists,
          counts: Object.fromEntries(lengths),
        });
      }),
      {seed: 3, numRuns: 400},
    );
  });

  it('roots the loss of shadow content at its host', () => {
    const host = inner => page({...el('x-card'), inner});
    expect(diff(host([el('hr')]), host([])).roots).toEqual(['/html/body/x-card[1]']);
  });

  it('compares 50,000 siblings that all changed', () => {
    const many = text => page({...el('ul'), children: Array(50_000).fill(el('li', {}, text))});
    expect(diff(many('a'), many('b')).counts).toMatchObject({textChanged: 50_002, roots: 50_000});
  }, 20_000);
});

describe('changedScope', () => {
  const rules = (count, tag = 'hr') => page(el('main', {}, ...Array(count).fill(el(tag))));

  it('gives the roots and their common ancestor as CSS', () => {
    const main = 'html > body > main:nth-of-type(1)';
    expect(changedScope(diff(rules(0), rules(2)))).toEqual({
      requested: 'changed',
      applied: true,
      reason: '',
      pathIDs: ['/html/body/main[1]/hr[1]', '/html/body/main[1]/hr[2]'],
      roots: [`${main} > hr:nth-of-type(1)`, `${main} > hr:nth-of-type(2)`],
      commonRoot: main,
    });
    expect(changedScope(diff(rules(0), rules(1))).commonRoot).toBe(`${main} > hr:nth-of-type(1)`);
    expect(changedScope(diff(rules(0), rules(50))).applied).toBe(true);
  });

  const within = (tag, inner) => page({...el(tag), inner});
  it.each([
    [/no previous/, undefined],
    [/nothing changed/, diff(rules(1), rules(1))],
    [/51 places/, diff(rules(0), rules(51))],
    [/o:p/, diff(rules(0), rules(1, 'o:p'))],
    [/#shadow-root/, diff(within('x-card', []), within('x-card', [el('hr')]))],
    [/#document/, diff(within('iframe', [page()]), within('iframe', [page(el('hr'))]))],
  ])('is not applied: %s', (reason, structure) => {
    expect(changedScope(structure)).toEqual({
      requested: 'changed',
      applied: false,
      reason: expect.stringMatching(reason),
      pathIDs: structure?.roots ?? [],
      roots: [],
    });
  });
});
