import fc from 'fast-check';
import {expect, it} from 'vitest';
import {shareLeft, sizeOf} from '../../../src/analysis/history/content.js';

const repeat = (count, item) => Array.from({length: count}, (_, at) => item(at)).join('\n');
const within = (role, ...parts) => `- ${role}:\n${parts.join('\n').replace(/^/gm, '  ')}`;
const list = count =>
  within(
    'list',
    repeat(count, at => within('listitem', `- link "Wyrób ${at}":\n  - /url: /${at}`)),
  );
const prose = count => repeat(count, () => `- paragraph: ${'語'.repeat(90)}`);
const heading = '- heading "Sklep" [level=1]';
const menu = within('navigation', list(80));
const table = within(
  'table',
  within(
    'row',
    repeat(12, at => `- cell "${at}"`),
  ),
);
const isLoss = (before, now) => shareLeft(sizeOf(before), sizeOf(now)) !== undefined;

it.each([
  ['all but a heading', `${heading}\n${prose(9)}`, heading],
  ['the main part, behind a long menu', `${menu}\n${within('main', prose(9))}`, `${menu}\n- main`],
  ['the main part and its landmark', `${menu}\n${within('main', prose(9))}`, `${menu}\n${heading}`],
  ['the body of a page with no main landmark', `${menu}\n${prose(9)}`, `${menu}\n${heading}`],
  ['a gallery with no words', `${heading}\n${repeat(30, () => '- img')}`, heading],
  ['a table and a list, which were 60%', [prose(3), table, list(4)].join('\n'), prose(3)],
  ['nine tenths of a list', list(50), list(5)],
])('a page has lost most of its content with %s', (_, before, now) => {
  expect(isLoss(before, now)).toBe(true);
  expect(isLoss(now, before)).toBe(false);
});

it.each([
  ['a list is much shorter', `${heading}\n${list(30)}`, `${heading}\n${list(10)}`],
  [
    'a quotation is shorter',
    `${heading}\n- paragraph: ${'x'.repeat(900)}`,
    `${heading}\n${prose(1)}`,
  ],
  ['a tiny page drops a notice', `${heading}\n${prose(1)}`, heading],
  [
    'a main landmark is added',
    `${list(20)}\n${prose(3)}`,
    `${list(20)}\n${within('main', prose(3))}`,
  ],
  ['a main landmark is taken away', within('main', prose(9)), prose(9)],
])('it has not where %s', (_, before, now) => {
  expect(isLoss(before, now)).toBe(false);
});

it('never takes a page that keeps half of each part for one that has lost most', () => {
  const half = fc.integer({min: 1, max: 60});
  const pageOf = (items, texts) => within('main', heading, list(items), prose(texts));
  fc.assert(
    fc.property(
      half,
      half,
      (items, texts) => !isLoss(pageOf(2 * items, 2 * texts), pageOf(items, texts)),
    ),
    {seed: 15},
  );
});
