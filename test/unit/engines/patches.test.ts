import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {getterOf, override, withOverrides, wrap} from '../../../src/dom/override.page.js';
import {unusedSelectorTest} from '../../../src/engines/alfa/patches/unused-selectors.page.js';
import {reviewRulesOf} from '../../../src/engines/ibm/review-rules.js';
import {spatialIndex} from '../../../src/engines/shared/spatial-index.page.js';
import {dependencyPath, dependencyVersion} from '../../../src/system/package.js';

describe('a patch', () => {
  test('throws if its target is missing, and then changes nothing', () => {
    const engine = {run: () => 1, size: 2};
    const missing = name => `dropkerb patches ${name}, which`;
    expect(() => override(engine, {size: 3, walk: () => 2})).toThrow(missing('walk'));
    expect(() => override(undefined, {walk: () => 2})).toThrow(missing('walk'));
    expect(() => wrap(engine, 'size', size => size)).toThrow(missing('size'));
    expect(() => getterOf(engine, 'size')).toThrow(missing('size'));
    expect(engine).toEqual({run: expect.any(Function), size: 2});
  });

  test('of an inherited method leaves nothing behind', () => {
    const rule = Object.create({run: () => 1});
    expect(withOverrides([wrap(rule, 'run', run => () => run() + 1)], () => rule.run())).toBe(2);
    expect([rule.run(), Object.keys(rule)]).toEqual([1, []]);
  });

  test('is undone if a later one throws', () => {
    const page = {title: 'Own'};
    function* patches() {
      yield override(page, {title: 'Patched'});
      yield override(page, {gone: true});
    }
    expect(() => withOverrides(patches(), () => expect.unreachable())).toThrow('patches gone');
    expect(page.title).toBe('Own');
  });
});

describe("IBM's rules that are not run", () => {
  test('are those of the policy that cannot fail, in the installed version', () => {
    const file = dependencyPath('accessibility-checker-engine/ace-node.js');
    const checker = new (createRequire(import.meta.url)(file).Checker)();
    const failuresIn = source => source.match(/\.RuleFail\)\(/g)?.length ?? 0;
    const sourceOf = id => String(checker.engine.getRule(id).run);
    // Each failure is made in a rule's own `run`, so a rule that makes none there has none.
    const everyRule = checker.engine.getRulesIds().map(sourceOf).join();
    expect(failuresIn(everyRule)).toBe(failuresIn(readFileSync(file, 'utf8')));
    expect(failuresIn(everyRule)).toBeGreaterThan(100);

    const policy = new Set(checker.rulesetRules.IBM_Accessibility);
    expect(reviewRulesOf(dependencyVersion('accessibility-checker-engine'))).toEqual(
      [...policy].filter(id => failuresIn(sourceOf(id)) === 0).sort(),
    );
  });

  test('are none in a version that has not been checked', () => {
    expect(reviewRulesOf('99.0.0')).toEqual([]);
  });
});

test.each([
  ['.gone', true],
  ['.here .gone:hover, p.lost > a', true],
  ['.gone, p', false],
  ['.HERE.café', false],
  ['p:not(.gone)', false],
  [':is(.gone, :not(.lost)) a', false],
  ['a[href$=".gone"]', false],
  ['a[title="], .gone ["]', false],
  ['.w-1\\.5', false],
])('the selector %s is unused: %s', (selector, unused) => {
  expect(unusedSelectorTest([{getAttribute: () => 'Here\tcafé w-1.5'}])(selector)).toBe(unused);
});

test('a search by place finds what trying every box finds', () => {
  const length = fc.nat(300);
  const box = fc.tuple(length, length, length, length).map(([x, y, width, height]) => ({
    left: x,
    right: x + width,
    top: y - 150,
    bottom: y - 150 + height,
  }));
  const gap = (a, b) =>
    Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  fc.assert(
    fc.property(fc.array(box), box, fc.nat(30), (boxes, target, reach) => {
      expect(spatialIndex(boxes, one => one)(target, reach)).toEqual(
        boxes.filter(one => gap(one, target) <= reach),
      );
    }),
    {seed: 1},
  );
});
