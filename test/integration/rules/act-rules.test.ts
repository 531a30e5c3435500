// Each page of test/fixtures/act tries the clauses of some rules' definitions. An element says in
// `data-fails` which rules must report it, with `?` after a doubt. No other element may be reported.
import {readdirSync, readFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {useOwnEngine} from '../../support/own-engine.js';
import {instancesOf, testsOf, warnOnly} from '../../support/scan.js';

const folder = new URL('../../fixtures/act/', import.meta.url);

/** A second of a square wave, or of silence, as a WAV file. */
function recording(loudness) {
  const head =
    '52494646641f000057415645666d74201000000001000100401f0000401f00000100080064617461401f0000';
  const samples = Array.from(
    {length: 8000},
    (_, at) => 128 + (at % 40 < 20 ? loudness : -loudness),
  );
  const body = Buffer.concat([Buffer.from(head, 'hex'), Buffer.from(samples)]);
  return (_, response) =>
    response.writeHead(200, {'content-type': 'audio/wav', 'content-length': body.length}).end(body);
}

const {site, scan, judge} = useOwnEngine({
  '/loud.wav': recording(60),
  '/silent.wav': recording(0),
  '/dot.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle r="9"/></svg>',
  '/data.xml': (_, response) =>
    response.writeHead(200, {'content-type': 'application/xml'}).end('<list>One</list>'),
});

test.concurrent.for(readdirSync(folder))('%s', async (name, {expect}) => {
  const source = readFileSync(new URL(name, folder), 'utf8');
  const marks = [...source.matchAll(/data-fails="([^"]+)"/g)].flatMap(([, list]) =>
    list.split(' '),
  );
  const rules = [...new Set(marks.map(mark => mark.replace('?', '')))];
  const report = await scan({
    url: site.url(`/act/${name}`),
    acts: [{type: 'test', which: 'dropkerb', rules}],
  });
  expect(testsOf(report)[0].data.rulePreventions).toBeUndefined();
  const found = instancesOf(report).map(({ruleID, outcome, element}) => ({
    mark: `${ruleID}${outcome === 'cantTell' ? '?' : ''}`,
    tag: element.startTag,
  }));
  const isMarked = ({mark, tag}) => /data-fails="([^"]+)"/.exec(tag)?.[1].split(' ').includes(mark);
  expect(found.filter(one => !isMarked(one))).toEqual([]);
  expect(found.map(({mark}) => mark).sort()).toEqual(marks.sort());
});

const documentRules = [
  'page-title',
  'title-placeholder',
  'page-language',
  'language-code',
  'refresh-timed',
  'refresh-delayed',
];
const refresh = content => `<meta http-equiv="Refresh" content="${content}">`;

test.concurrent.for([
  [['page-title'], '<html lang="cy"><title>&nbsp;</title><title>Later</title>', ['html']],
  [['title-placeholder'], '<html lang="cy"><title>Untitled Document</title>', ['html']],
  [['page-language', 'language-code'], '<html xml:lang="cy"><title>Siop</title>', ['html']],
  [['page-language', 'language-code'], '<html lang="cy_GB"><title>Siop</title>', ['html/page']],
  [
    documentRules,
    `<html lang="CY-gb"><title>Siop</title>${refresh('soon')}${refresh('90000')}`,
    ['meta'],
  ],
  [
    ['refresh-timed', 'refresh-delayed'],
    `${refresh("40.5,url='/x'")}${refresh('90000')}`,
    ['meta', 'meta'],
  ],
])('%s on %s', async ([rules, head, expected], {expect}) => {
  expect(
    await judge(rules, `<!doctype html>${head}<p>Croeso</p><iframe srcdoc="<p>Hi"></iframe>`),
  ).toEqual(expected);
});

test.concurrent.for([
  ['<audio controls src="/loud.wav"></audio>', ['audio/audio']],
  ['<audio controls src="/loud.wav"></audio><a href="/words">Words</a>', ['audio/audio?']],
  [
    '<video controls src="/silent.wav"></video><p hidden>A kite</p>',
    ['video/silent', 'video/transcript?'],
  ],
  ['<audio controls aria-hidden="true" src="/loud.wav"></audio>', []],
  ['<audio src="/loud.wav"></audio><button>Play</button>', ['audio/audio?']],
  [
    '<video controls src="/silent.wav"><track kind="descriptions"></video>',
    ['video/silent', 'video/transcript?'],
  ],
  ['<video controls src="/loud.wav"></video>', ['video/captions?', 'video/transcript', 'video?']],
])('a recording in %s', async ([body, expected], {expect}) => {
  const content = `<!doctype html><title>Clip</title>${body}`;
  expect(await judge('media-alternative', content, {navigation: {}})).toEqual(expected);
});

test('XML and SVG documents are tested, and are not asked for what only HTML has', async () => {
  const acts = [
    {type: 'test', which: 'axe'},
    {type: 'test', which: 'dropkerb', rules: documentRules},
  ];
  for (const path of ['/data.xml', '/dot.svg']) {
    const {findings, verdict} = await scan({url: site.url(path), acts, ...warnOnly});
    const failures = findings.filter(
      ({outcome, defect}) => outcome === 'failed' && defect.startsWith('page-'),
    );
    expect([verdict, failures]).toEqual(['passed', []]);
  }
});
