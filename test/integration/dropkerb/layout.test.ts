import {expect, test} from 'vitest';
import {useOwnEngine} from '../../support/own-engine.js';

const {judge} = useOwnEngine();
const words =
  'The library opens at nine and closes at five on all days of the week but Sunday, when it stays shut. ';
const box = (id, style, content = words) =>
  `<div id="${id}" style="overflow: hidden; font: 16px/20px monospace; ${style}">${content}</div>`;

test('a quarter turn between the orientations is a lock', async () => {
  const found = await judge(
    'orientation-lock',
    `<style>p, i {width: 20px; height: 20px; display: block} #both {rotate: 90deg}
    @media (orientation: landscape) {#turned {rotate: z -90deg} #flipped {transform: rotate(180deg)}
      #tilted {rotate: x 90deg} #arrow {transform: rotate(0.25turn)}}</style>
    <p id="turned">a</p><p id="flipped">b</p><p id="tilted">c</p><p id="both">d</p><i id="arrow"></i>`,
  );
  expect(found).toEqual(['arrow?', 'turned']);
});

test('zoom may cut text only with an ellipsis, or to one whole line', async () => {
  const found = await judge(
    'zoom-clipping',
    box('low', 'height: 30px') +
      box('wide', 'white-space: nowrap') +
      box('ellipsis', 'white-space: nowrap; text-overflow: ellipsis') +
      box('one-line', 'height: 20px') +
      box('grows', 'min-height: 20px') +
      box('scrolls', 'height: 30px; overflow: auto') +
      box('closed', 'height: 0') +
      box('escapes', 'height: 30px', `<p style="position: absolute">${words}</p>`) +
      box(
        'teaser',
        'display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2',
        words.repeat(3),
      ),
  );
  expect(found).toEqual(['low', 'teaser?', 'wide']);
});

test('wider spacing must cut no text that was whole', async () => {
  const found = await judge(
    'spacing-clipping',
    box('tight', 'height: 20px; width: 13ch', 'Opening hours') +
      box('grows', 'width: 13ch', 'Opening hours') +
      box('cut-before', 'height: 20px; width: 13ch') +
      box('ellipsis', 'width: 13ch; white-space: nowrap; text-overflow: ellipsis', 'Opening hours'),
  );
  expect(found).toEqual(['ellipsis?', 'tight']);
});

test('at 320 px, text needs no sideways scrolling, unless it is in a data table', async () => {
  const found = await judge(
    'reflow',
    `<div id="fixed" style="width: 700px"><p>${words}</p><p>${words}</p></div><p>${words}</p>
    <div style="overflow: auto"><p style="width: 700px">${words}</p></div>
    <table width="700"><tr><th>Day</th><td>${words}</td></tr></table><pre id="code">${words}</pre>`,
  );
  expect(found).toEqual(['code?', 'fixed']);
});
