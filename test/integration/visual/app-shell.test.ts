import {expect, it} from 'vitest';
import {useSite} from '../../support/site.js';
import {bare, solidPng, useVisualAct} from '../../support/visual.js';

const rowColour = (row: number) => (0x102030 + row * 0x0a0503).toString(16);
const row = (at: number) =>
  `<div style="height: 50px; color: transparent; background: #${rowColour(at)}">Row</div>`;
const rows = Array.from({length: 16}, (_, at) => row(at));
const shell = (main: string, style = '') =>
  bare(
    `<header></header><nav><p style="height: 900px">Menu</p></nav>${main}<footer></footer>`,
    `body {display: grid; grid-template: 20px minmax(0, 1fr) 20px / 100px 1fr; height: 100vh}
    header, footer {grid-column: 1 / 3; background: red} nav, main {overflow: auto}
    iframe {border: 0; width: 100%; height: 100%} ${style}`,
  );
const site = useSite({
  '/plain': shell(`<main>${rows.join('')}</main>`),
  '/snapping': shell(
    `<main>${rows.join('')}</main><script>document.querySelector('main').scrollTop = 200</script>`,
    'main {scroll-snap-type: y mandatory; scroll-behavior: smooth} main div {scroll-snap-align: start}',
  ),
  '/reversed': shell(
    `<main>${rows.toReversed().join('')}</main>`,
    'main {display: flex; flex-direction: column-reverse} main div {flex: none}',
  ),
  '/virtual':
    shell(`<main><div id="list" style="height: 800px; box-sizing: border-box"></div></main><script>
    const main = document.querySelector('main'), rows = ${JSON.stringify(rows)};
    (main.onscroll = () => {
      const first = Math.floor(main.scrollTop / 50);
      list.style.paddingTop = first * 50 + 'px';
      list.innerHTML = rows.slice(first, first + 7).join('');
    })()</script>`),
  '/framed': shell('<iframe title="Rows" src="/rows"></iframe>'),
  '/rows': bare(rows.join('')),
  '/watchful': shell(
    `<main><div style="position: sticky; top: 0; height: 50px; margin-bottom: -50px; background: blue"></div>
    ${rows.join('')}</main><script>
    const main = document.querySelector('main');
    main.onscroll = () => document.title = 'Heard';
    onkeydown = () => document.title += ' at ' + main.scrollTop</script>`,
  ),
  '/terms': bare(`<h1>Terms</h1><div style="height: 120px; overflow: auto">${rows.join('')}</div>`),
});
const shoot = useVisualAct();
const column = (colour, x, from, to) =>
  Array.from({length: to - from}, (_, y) => colour(x, from + y));
const allRows = Array.from({length: 800}, (_, y) => rowColour(Math.floor(y / 50)));

it.each(['/plain', '/snapping', '/reversed', '/virtual', '/framed'])(
  'shows each row of the main part of %s once, between its header and its footer',
  async path => {
    const {evidence, colours} = await shoot(site.url(path));
    expect(evidence.actual).toMatchObject({width: 400, height: 840});
    const colour = await colours();
    expect(column(colour, 300, 20, 820)).toEqual(allRows);
    expect([colour(300, 10), colour(300, 830)]).toEqual(['ff0000', 'ff0000']);
  },
);

it('shows a sticky header once, leaves the page as it was, and matches its own baseline', async () => {
  const after = [{type: 'press', which: 'a'}];
  const act = {selector: 'main'};
  const {report, colours, asBaseline} = await shoot(site.url('/watchful'), {act, after});
  expect(column(await colours(), 200, 50, 800)).toEqual(allRows.slice(50));
  expect(report.checkpoints.at(-1).title).toBe('Fixture at 0');
  const again = await shoot(site.url('/watchful'), {act, baseline: asBaseline});
  expect(again.evidence.result).toBe('matched');
});

it('says why a baseline of one screen does not match', async () => {
  const {evidence} = await shoot(site.url('/plain'), {
    baseline: {png: await solidPng('red', 400, 300)},
  });
  expect(evidence).toMatchObject({
    result: 'resized',
    message: expect.stringContaining('only one screen'),
  });
});

it('leaves a scrolling box on an ordinary page as it is', async () => {
  expect((await shoot(site.url('/terms'))).evidence.actual.height).toBe(300);
});
