import {expect, test} from 'vitest';
import {useOwnEngine} from '../../support/own-engine.js';

const {judge} = useOwnEngine();

const editor = (handler, help = '') =>
  `<a href="#">Before</a>${help}<textarea id="editor" onkeydown="${handler}"></textarea><a id="after" href="#">After</a>`;
const swallow = "if (event.key === 'Tab' && !this.open) event.preventDefault();";
const onAltQ = `${swallow} if (event.altKey && event.key === 'q') after.focus()`;
const onKey = key => `${swallow} if (event.key === '${key}') after.focus()`;

test.each([
  ['Shift+Tab leads out', editor("if (event.key === 'Tab' && !event.shiftKey) return false"), []],
  ['Escape frees Tab', editor(`${swallow} if (event.key === 'Escape') this.open = true`), []],
  [
    'a key that the page names leads out',
    editor(onAltQ, '<p>Leave with Alt + Q.</p>'),
    ['editor/advised'],
  ],
  ['the page names the wrong key', editor(onAltQ, '<p>Leave with Alt + W.</p>'), ['editor']],
  [
    'a French hint names the key',
    editor(onKey('F2'), '<p lang="fr">Appuyez sur F2 pour sortir.</p>'),
    ['editor/advised'],
  ],
  [
    'a French hint may name the key',
    editor(onKey('End'), '<p lang="fr">Appuyez sur Fin pour sortir.</p>'),
    ['editor?'],
  ],
  ['no key leads out of a French page', editor(swallow, '<p lang="fr">Bonjour</p>'), ['editor']],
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
