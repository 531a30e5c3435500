import {describe, expect, test} from 'vitest';
import {useOwnEngine} from '../../support/own-engine.js';

const whole = body =>
  `<!doctype html><html lang="en"><title>Library</title><body>${body}</body></html>`;
const menu =
  '<ul id="menu"><li><a href="/hours">Hours</a></li><li><a href="/logout" data-method="post">Leave</a></li></ul>';
const {judge, site} = useOwnEngine({
  '/hours': whole(`${menu}<p>Nine to five.</p>`),
});

describe.concurrent('a rule that looks for a control', () => {
  const shortcut = (condition, more = '') =>
    `<p id="likes">0</p>${more}<script>onkeydown = e => {if (${condition}) likes.textContent++}</script>`;
  const tilt = (more = '') =>
    `<p id="zoom">1</p>${more}<script>ondeviceorientation = e => {if (e.beta > 30 && !window.off?.checked) zoom.textContent++}</script>`;
  const off = '<label><input type="checkbox" id="off"> Off</label>';
  const ticker =
    '<p id="price">1</p><script>timer = setInterval(() => price.textContent++, 300)</script>';
  const banner = `<style>@keyframes slide {to {translate: 90px}} #news, i {display: block; animation: slide 2s infinite}
    #off:checked ~ #news {animation-play-state: paused}</style><p id="news">Late opening</p><i>◌</i>`;

  test.each([
    ['key-shortcut', 'a modifier', shortcut("e.key === 'l' && e.altKey"), []],
    ['key-shortcut', 'a switch', shortcut('e.keyCode === 76 && !off.checked', off), []],
    [
      'key-shortcut',
      'a link to settings',
      shortcut("e.key === '?'", '<a href="/x">Settings</a>'),
      ['body?'],
    ],
    [
      'motion-actuation',
      'both controls',
      tilt(`${off}<button onclick="zoom.textContent++">More</button>`),
      [],
    ],
    [
      'text-updating',
      'a button',
      `${ticker}<button onclick="clearInterval(timer)">Hold</button>`,
      [],
    ],
    ['text-moving', 'a switch', `<input type="checkbox" id="off" aria-label="Still">${banner}`, []],
    [
      'audio-autoplay',
      'a short part',
      '<audio autoplay src="/loud.wav#t=0,2"></audio>',
      ['audio/short'],
    ],
    [
      'audio-autoplay',
      'its own controls',
      '<audio autoplay controls src="/loud.wav"></audio>',
      ['audio/stoppable'],
    ],
  ])('%s, with %s', async (rule, _case, content, expected) => {
    expect(await judge(rule, content)).toEqual(expected);
  });

  const lacking = (...ways) => ways.map(way => `body/${way}`);
  test.each([
    [
      'none',
      `${menu}<p>Loans</p>`,
      ['body', ...lacking('collapse', 'heading', 'landmark', 'link')],
    ],
    ['a heading in a landmark', `${menu}<main><h1>Hours</h1></main>`, lacking('collapse', 'link')],
    [
      'a link and a button',
      `<a href="#own">Onwards</a><button onclick="menu.hidden = true">Less</button>${menu}<b id="own"></b><p>Loans</p>`,
      lacking('heading', 'landmark'),
    ],
    ['a shared word is no block', '<p><a href="/hours">Hours</a></p><p>Loans</p>', []],
    ['a footer needs none', `<p>Loans</p><footer>${menu}<p>Since May</p></footer>`, []],
    ['no need of one', `<p>Loans</p>${menu}`, []],
  ])('ways past repeated content: %s', async (_case, body, expected) => {
    expect(await judge('bypass', whole(body))).toEqual(expected);
    expect(site.requests.map(({url}) => url)).not.toContain('/logout');
  });

  test('linked pages are read from a sealed page too', async () => {
    const body = whole(`${menu}<main><h1>Hours</h1></main>`);
    expect(await judge('bypass', body, {isolation: 'browser'})).toEqual(
      lacking('collapse', 'link'),
    );
  });
});

test('trying controls sends the site nothing, whatever they are called', async () => {
  const found = await judge(
    'key-shortcut',
    `<p id="n">0</p><script>onkeydown = e => {if (e.key === 'n') n.textContent++}</script>
    <button onclick="fetch('{{other}}/saved', {method: 'POST'})">Supprimer</button>
    <button onclick="fetch('/bye')">🗑</button><form action="/sent"><button>Los</button></form>
    <button onclick="window.onkeydown = null">Konto löschen</button>`,
  );
  // The last control turns the shortcut off, so all were clicked.
  expect(found).toEqual([]);
  expect(site.requests.filter(({url}) => /saved|bye|sent/.test(url))).toEqual([]);
});
