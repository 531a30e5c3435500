import fc from 'fast-check';
import {expect, it} from 'vitest';
import {checkAgainstBrowser} from '../../../src/analysis/overruling/browser-facts.js';
import {defects} from '../../../src/defects/index.js';

const plain = {presence: 'visible', ariaAttributes: []};
const button = {role: 'button', name: '', ignoredFor: [], properties: []};

function review(name, facts, tool = 'axe') {
  const defect = {...defects[name], name};
  const detection = {
    tool,
    defect,
    reliable: true,
    instance: {outcome: 'failed'},
    identity: {facts},
  };
  const [{objection, reliable}] = checkAgainstBrowser([detection]);
  return objection ?? (reliable ? 'upheld' : 'doubted');
}

it.each([
  [{name: 'Save'}, 'The browser names it "Save".'],
  [{name: 'Submit', isNameRepaired: true}, 'upheld'],
  [{name: '\u00a0\uf101\u200b'}, 'upheld'],
  [{role: 'none', ignoredFor: ['ariaHiddenSubtree']}, 'The browser hides it from screen readers.'],
  [{role: 'none', ignoredFor: ['activeModalDialog']}, 'upheld'],
])('judges a missing name against the node %j', (node, expected) => {
  expect(review('button-name', {...plain, node: {...button, ...node}})).toBe(expected);
});

it('doubts a claim about a component that a modal dialog keeps out of the tree', () => {
  const node = {...button, role: 'none', ignoredFor: ['ariaHiddenSubtree']};
  const facts = {...plain, node, isBehindModal: true};
  expect(review('button-name', facts)).toBe('upheld');
  expect(review('button-name', {...facts, isComposed: true})).toBe('doubted');
});

it('overrules nothing on a plain, visible element of which the tree says nothing', () => {
  const reviewed = Object.keys(defects).map(name => review(name, plain));
  expect(new Set(reviewed)).toEqual(new Set(['upheld']));
});

it('lets a claim stand on an unrendered element only if it is about the source or the document', () => {
  const flags = ['isInactive', 'isInert', 'isBehindModal', 'isCustom', 'isComposed'];
  const facts = fc.record(Object.fromEntries(flags.map(flag => [flag, fc.boolean()])));
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(defects)), facts, (name, some) => {
      const stands = presence =>
        /^(upheld|doubted)$/.test(review(name, {...plain, ...some, presence}));
      const isAboutMarkup =
        defects[name].concerns === 'source' || defects[name].blames === 'document';
      expect(stands('unrendered')).toBe(isAboutMarkup);
    }),
    {seed: 17, numRuns: 1000},
  );
});
