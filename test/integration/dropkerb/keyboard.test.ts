import {expect, test} from 'vitest';
import {useOwnEngine} from '../../support/own-engine.js';

const {judge} = useOwnEngine();

test('focus is visible if any pixel changes, wherever that is', async () => {
  const found = await judge(
    'focus-visible',
    `<style>.plain {outline: none} #tinted:focus {background: gold} #far:focus ~ hr {border-color: red}
      #skip:not(:focus) {position: absolute; left: -999px}</style>
    <a id="skip" class="plain" href="#">Skip</a> <a href="#">Usual</a> <input class="plain" aria-label="Caret">
    <a id="tinted" class="plain" href="#">Tinted</a> <a id="far" class="plain" href="#">Far</a>
    <button id="bare" class="plain">Bare</button> <a class="plain" tabindex="-1" href="#">No stop</a>
    <a id="offside" href="#" style="position: fixed; left: -999px">Offside</a>
    <div style="overflow: hidden; width: 60px"><a id="cropped" href="#" style="display: block; outline-offset: 4px">Crop</a></div>
    <div style="height: 90px"></div><hr>
    <iframe srcdoc='<a id="framed" href="#" style="outline: none">Framed</a>'></iframe>`,
  );
  expect(found).toEqual(['bare', 'cropped', 'framed', 'offside']);
});

test('hidden content fails only if the focus stays in it', async () => {
  const found = await judge(
    'hidden-focusable',
    `<button id="first">First</button>
    <div id="stays" aria-hidden="true"><p aria-hidden="false"><a href="#">Here</a></p></div>
    <span aria-hidden="true" tabindex="0" onfocus="setTimeout(() => first.focus(), 200)"></span>
    <div aria-hidden="true" inert><a href="#">Inert</a></div>
    <fieldset aria-hidden="true" disabled><input></fieldset>`,
  );
  expect(found).toEqual(['stays']);
});

const editor = (handler, help = '') =>
  `<a href="#">Before</a>${help}<textarea id="editor" onkeydown="${handler}"></textarea><a id="after" href="#">After</a>`;
const swallow = "if (event.key === 'Tab' && !this.open) event.preventDefault();";
const onAltQ = `${swallow} if (event.altKey && event.key === 'q') after.focus()`;

test.each([
  ['Tab is swallowed', editor(swallow), ['editor']],
  ['Shift+Tab leads out', editor("if (event.key === 'Tab' && !event.shiftKey) return false"), []],
  ['Escape frees Tab', editor(`${swallow} if (event.key === 'Escape') this.open = true`), []],
  [
    'a key that the page names leads out',
    editor(onAltQ, '<p>Leave with Alt + Q.</p>'),
    ['editor/advised'],
  ],
  ['the page names the wrong key', editor(onAltQ, '<p>Leave with Alt + W.</p>'), ['editor']],
  [
    'a button closes the loop',
    `<div id="box"><input id="one" aria-label="One"><button onclick="box.hidden = true">Close</button>
      <i tabindex="0" onfocus="one.focus()"></i></div>
    <script>box.onkeydown = e => !(e.key === 'Tab' && e.shiftKey && e.target === one)</script>`,
    [],
  ],
])('a keyboard trap, where %s', async (_case, content, expected) => {
  expect(await judge('keyboard-trap', content)).toEqual(expected);
});
