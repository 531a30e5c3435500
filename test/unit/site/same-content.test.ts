import {expect, test} from 'vitest';
import {SameContentDetector} from '../../../src/site/same-content.js';

const shown = (path, content) =>
  `- navigation:\n  - link "${path}"\n- main:\n  - heading "Pood" [level=1]\n  - paragraph: ${content}`;
const notice = 'Oleme varsti tagasi, aitäh kannatuse eest.';
const long = 'Our kettles boil a litre in two minutes. '.repeat(20);

/** The paths share the content, and `others` more pages have one of their own. */
function doubtsOf(paths, content, others, more = {}) {
  const pages = new SameContentDetector();
  const add = (path, text) => {
    const checkpoint = {
      url: `https://shop.example${path}`,
      title: 'Pood',
      ariaSnapshot: shown(path, text),
    };
    pages.add({checkpoints: [checkpoint as never], verdictReasons: [], ...more});
  };
  for (const path of paths) add(path, content);
  for (let other = 0; other < others; other++) add(`/other/${other}`, `${long} ${other}`);
  return pages.doubts();
}
const four = ['/one', '/two', '/three', '/four'];

test.each([
  ['most pages show one notice', four, notice, 1],
  ['a few pages apologise', four, 'Sorry, this did not work.', 30],
  ['every address shows the home page', four, long, 0],
])('a job is in doubt if %s', (_name, paths, content, others) => {
  expect(doubtsOf(paths, content, others)).toEqual([
    expect.stringMatching(
      /^4 addresses, such as \S+\/one and \S+\/two, show one and the same page/,
    ),
  ]);
  expect(doubtsOf(paths, content, others, {anyPage: true})).toEqual([]);
});

test.each([
  ['sort variants', ['/list?a', '/list?b', '/list?c', '/list?d'], notice, 0],
  ['other names of one page', ['/', '/index.html', '/home', '/de/', '/fr/'], long, 0],
  ['empty lists', four, 'Keine Einträge vorhanden.', 1],
  ['a few copies among many pages', four, long, 10],
])('%s are no cause for doubt', (_name, paths, content, others) => {
  expect(doubtsOf(paths, content, others)).toEqual([]);
});
