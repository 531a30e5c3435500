import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {idleSelectorTest} from '../../../src/engines/alfa/idle-rules.page.js';
import {indexByPlace} from '../../../src/engines/patching/place-index.page.js';
import {dependencyPath} from '../../../src/system/package.js';

test("IBM's rules make failures only in their own `run`, where the adapter looks for them", () => {
  const file = dependencyPath('accessibility-checker-engine/ace-node.js');
  const {engine} = new (createRequire(import.meta.url)(file).Checker)();
  const calls = source => source.match(/\.RuleFail\)\(/g).length;
  const runs = engine.getRulesIds().map(id => engine.getRule(id).run);
  expect(calls(runs.join())).toBe(calls(readFileSync(file, 'utf8')));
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
])('the selector %s is idle: %s', (selector, idle) => {
  expect(idleSelectorTest([{getAttribute: () => 'Here\tcafé w-1.5'}])(selector)).toBe(idle);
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
      expect(indexByPlace(boxes, one => one)(target, reach)).toEqual(
        boxes.filter(one => gap(one, target) <= reach),
      );
    }),
    {seed: 1},
  );
});
