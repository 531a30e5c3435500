import {gzipSync} from 'node:zlib';
import {expect, test} from 'vitest';
import {RobotsFiles} from '../../../src/site/plan/robots.js';
import {readSitemap} from '../../../src/site/plan/sitemap.js';

const at = path => `https://example.org${path}`;
const listing =
  (root, item) =>
  (...urls) =>
    `<?xml version="1.0"?><${root}>${urls.map(url => `<${item}><loc>${url}</loc></${item}>`).join('')}</${root}>`;
const urlset = listing('urlset', 'url');
const index = listing('sitemapindex', 'sitemap');

const serving = files => async url => {
  const file = files(url.replace(at(''), '')) ?? 404;
  return typeof file === 'number'
    ? {status: file, body: Buffer.alloc(0)}
    : {status: 200, body: Buffer.from(file)};
};
const read = files =>
  readSitemap(
    at('/map'),
    [],
    serving(path => files[path]),
  );

test('a sitemap is read through indexes, gzip, text and the ways that XML is written', async () => {
  const sitemap = await read({
    '/map': index(at('/one.gz'), at('/two'), at('/map'), at('/three'), 'https://other.example/map'),
    '/one.gz': gzipSync(
      urlset(at('/a?x=1&amp;y=2'), `\n <![CDATA[${at('/b')}]]>`, 'file:///page.html'),
    ),
    '/two': `\uFEFF\n<s:urlset xmlns:s="s"><s:url><s:loc>http://www.example.org/c</s:loc>
      <image:image><image:loc>${at('/c.png')}</image:loc></image:image></s:url></s:urlset>`,
    '/three': `${at('/d')}\r\n\r\n${at('/e')}\r\n`,
  });
  expect(sitemap).toEqual({
    pages: [at('/a?x=1&y=2'), at('/b'), 'http://www.example.org/c', at('/d'), at('/e')],
    foreign: ['https://other.example/map', 'file:///page.html'],
    problems: [],
  });
});

test.each([
  ['status 404', undefined],
  ['not a sitemap', '<!doctype html><html lang=en><p>Welcome'],
  ['not a sitemap', ''],
  ['XML is faulty', urlset(at('/a'), at('/b')).slice(0, -20)],
  ['unexpected end', gzipSync(urlset(at('/a'))).subarray(0, 30)],
  ['larger than 50 MB', gzipSync(Buffer.alloc(51 * 2 ** 20), {level: 1})],
  ['lists no page', urlset('https://other.example/')],
])('a sitemap that gives no page says why: %s', async (cause, file) => {
  expect(await read({'/map': file})).toMatchObject({
    pages: [],
    problems: [expect.stringContaining(cause)],
  });
});

test('indexes that go on for ever are cut off', async () => {
  const {problems} = await readSitemap(
    at('/map'),
    [],
    serving(path => index(at(`${path}x`))),
  );
  expect(problems).toEqual([expect.stringContaining('more than 3 indexes')]);
});

test('robots.txt is obeyed, by name if it names dropkerb, and a server error allows nothing', async () => {
  const robots = async file => {
    const files = new RobotsFiles(serving(() => file));
    await files.load(at('/'));
    return [
      files.allow(at('/a')),
      files.allow(at('/a.php')),
      files.crawlDelayMs(at('/')),
      ...files.problems,
    ];
  };
  const named =
    'User-agent: *\nDisallow: /\n\nUser-agent: Dropkerb\nDisallow: /*.php$\nCrawl-delay: 2';
  expect(await robots(named)).toEqual([true, false, 2000]);
  expect(await robots(404)).toEqual([true, true, undefined]);
  expect(await robots(500)).toEqual([false, false, undefined, expect.stringContaining('500')]);
});
