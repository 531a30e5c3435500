import {expect, test} from 'vitest';
import {useOwnEngine} from '../../support/own-engine.js';
import {warnOnly} from '../../support/scan.js';

const {site, scan, judge} = useOwnEngine();

test('only what is in a modal dialog is judged, also in an inert shadow tree', async () => {
  const content = `<div style="height: 40px; overflow: auto"><p style="height: 200px">Behind the dialog</p></div>
<div id="host" inert><template shadowrootmode="open"><dialog><button id="button-name"></button><slot></slot></dialog></template>
<div style="height: 40px; overflow: auto" id="scroller-unreachable"><p style="height: 200px">In the dialog</p></div></div>
<script>host.shadowRoot.querySelector('dialog').showModal()</script>`;
  const rules = ['button-name', 'scroller-unreachable'];
  expect(await judge(rules, content)).toEqual(['button-name', 'scroller-unreachable/browser']);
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
  [['title-placeholder'], '<html lang="cy"><title>Untitled Document</title>', ['html?']],
  [['title-placeholder'], '<html lang="fr"><title>Document</title>', []],
  [['title-placeholder'], '<html lang="fr"><title>Vite + Vue</title>', ['html']],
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
  ['<audio controls src="/loud.wav"></audio><p style="opacity: 0">Hum</p>', ['audio/audio']],
  ['<audio controls src="/loud.wav"></audio><a href="/words">Words</a>', ['audio/audio?']],
  [
    '<video controls src="/silent.wav"></video><p hidden>A kite</p>',
    ['video/silent', 'video/transcript?'],
  ],
  [
    '<video controls src="/silent.wav"></video><audio controls src="/loud.wav"></audio>',
    ['audio/audio?', 'video/silent?', 'video/transcript?'],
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
