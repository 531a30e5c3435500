import {expect, test} from 'vitest';
import {useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const options = {
  none: 'Choose',
  female: 'Female',
  male: 'Male',
  gb: 'Guinea-Bissau',
  pg: 'Papua New Guinea',
  gn: 'Guinea',
  0: '1 item',
  1: '2 items',
  '': 'Rather not say',
};
const list = Object.entries(options).map(([value, text]) => `<option value="${value}">${text}`);
const site = useSite({
  '/': page(
    `<select aria-label="List" onchange="document.title += '|' + value">${list.join('')}</select>`,
  ),
});
const scan = useScanner();
const recorded = (what: string) => ({type: 'text', selector: 'select', what, clear: true});
const select = (what: string) => ({type: 'select', which: 'list', what});
const perform = (...acts) => scan({url: site.url('/'), engines: ['axe'], acts});

test('a recorded change chooses by exact value, and a select act by the closest match', async () => {
  const report = await perform(
    ...['male', '1', ''].map(recorded),
    ...['Guinea', 'male', '1', 'Biss'].map(select),
  );
  expect(report.checkpoints.at(-1).title).toBe('Fixture|male|1||gn|male|0|gb');
});

test('a recorded value that the list lacks fails, though it is part of a text', async () => {
  const {verdict, acts} = await perform(recorded('ale'));
  expect([verdict, acts[0].result.error]).toEqual(['failed', 'absentOption']);
});
