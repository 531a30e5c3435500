import fc from 'fast-check';
import {expect, test} from 'vitest';
import {instancesOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const site = useSite();
const scan = useScanner();

const styles = `<style>
  .shaded {background: linear-gradient(#fff, #eee)} :focus {outline: 2px solid}
  #stripe {height: 40px; background: #111} button:hover {color: #005}
  #tip {display: none} #hinted:hover + #tip {display: inline}
</style>`;
const widgets = `
  <div role="tablist"><button role="tab" id="one">One</button><button role="tab" id="two" tabindex="-1">Two</button></div>
  <button id="opener" aria-haspopup="menu" aria-expanded="true" aria-controls="menu">Edit</button>
  <div role="menu" id="menu"><p role="menuitem" tabindex="-1">Cut</p><p role="menuitem" tabindex="-1">Copy</p></div>`;
const widgetKeys = `addEventListener('keydown', event => {
  const {target, key} = event;
  const isTab = target.role === 'tab';
  const items = [...document.querySelectorAll(isTab ? '[role=tab]' : '[role=menuitem]')];
  const at = items.indexOf(target);
  if (at < 0 && target.id !== 'opener') return;
  const steps = isTab ? {ArrowRight: 1, ArrowLeft: 1} : {ArrowDown: 1, ArrowUp: 1};
  items[{Home: 0, End: 1}[key] ?? (at + steps[key]) % 2]?.focus();
  if (isTab && key === 'Tab') { event.preventDefault(); document.getElementById('opener').focus(); }
});`;
const parts = [
  '<p class="shaded" id="dark" style="color: #222">Opening hours</p><div id="stripe"></div>',
  '<p class="shaded" id="pale" style="color: #aaa">Closing hours</p>',
  '<p><a href="#" id="marked">Maps</a> <a href="#" id="bare" style="outline: none">Prices</a></p>',
  '<p id="hider" aria-hidden="true"><a href="#" id="unheard">Offers</a></p>',
  '<div><p><button id="hinted" data-tooltip>Help</button><b id="tip">Call us</b></p></div>',
  '<div><p><button id="calm" data-tooltip>Share</button></p></div>',
  '<p id="cut" style="height: 40px; width: 10ch; font-family: monospace; overflow: hidden">Fresh buns every hour</p>',
  widgets,
];

/** Each runs again and again, on a part that the seed picks, or on all. */
const mutations = {
  redraw: 'for (const part of parts) part.innerHTML = part.innerHTML',
  churn: `const part = pick(); part.innerHTML = part.innerHTML;
    if (feed.firstChild) feed.replaceChildren();
    else feed.innerHTML = '<p class="shaded" id="news">News <a href="#" id="more">Harvest report</a></p>'`,
  vanish: 'if (tick % 12 === 0) pick().replaceChildren()',
};

function livePage(mutation, seed, ms) {
  const script = `${widgetKeys}
    const parts = [...document.querySelectorAll('.part')], feed = document.getElementById('feed');
    let state = ${seed}, tick = 0;
    const pick = () => parts[(state = (state * 48271) % 2147483647) % parts.length];
    ${mutation && `setInterval(() => { tick++; ${mutation} }, ${ms});`}`;
  const content = parts.map(part => `<div class="part">${part}</div>`).join('');
  return page(`<div id="feed"></div>${content}<script>${script}</script>`, {head: styles});
}

/** The failures of every rule, by the IDs of their elements. None may be prevented. */
async function failuresOn(markup, acts) {
  const path = `/live-${Object.keys(site.routes).length}`;
  site.routes[path] = markup;
  const report = await scan({url: site.url(path), navigation: {waitUntil: 'load'}, acts});
  expect(
    testsOf(report).flatMap(({data}) => data.error || Object.entries(data.rulePreventions ?? {})),
  ).toEqual([]);
  return instancesOf(report)
    .filter(({outcome}) => outcome === 'failed')
    .map(({ruleID, element}) => `${ruleID} ${element?.id || element?.tagName}`);
}

const everyRule = [
  {type: 'test', which: 'dropkerb'},
  {type: 'test', which: 'testaro', stopOnFail: false},
];
/** What rightly comes of a page that changes. */
const isOfChange = failure => /^(motion|text-updating) /.test(failure);
let still: Promise<string[]> | undefined;

async function failuresUnder(mutation) {
  still ??= failuresOn(livePage('', 1, 0), everyRule);
  const [[seed, ms]] = fc.sample(
    fc.tuple(fc.integer({min: 1, max: 1e6}), fc.integer({min: 10, max: 60})),
    {seed: 15, numRuns: 1, unbiased: true},
  );
  const [before, found] = await Promise.all([
    still,
    failuresOn(livePage(mutations[mutation], seed, ms), everyRule),
  ]);
  return {before, found, invented: found.filter(one => !before.includes(one) && !isOfChange(one))};
}

// Some rules watch a page for seconds, so these wait side by side.
test.concurrent('a page that keeps redrawing itself has the failures of a still one', async () => {
  const {before, found, invented} = await failuresUnder('redraw');
  const planted = [
    'contrast pale',
    'focus-visible bare',
    'hidden-focusable hider',
    'focInd bare',
    'spacing-clipping cut',
  ];
  expect(before).toEqual(expect.arrayContaining([...planted, 'hover hinted']));
  expect(before.filter(one => /^(tabNav|buttonMenu|focAll|contrast dark)/.test(one))).toEqual([]);
  expect(found).toEqual(expect.arrayContaining(planted));
  expect(invented).toEqual([]);
});

test.concurrent.each(['churn', 'vanish'])(
  'no rule invents a failure as nodes %s',
  async mutation => {
    expect((await failuresUnder(mutation)).invented).toEqual([]);
  },
);

test.each([
  ['a timer', 'setInterval(draw, 0)'],
  ['each frame', '(function loop() { draw(); requestAnimationFrame(loop); })()'],
])('the contrast of a clock is measured, when %s redraws it', async (_rate, start) => {
  const markup = page(
    `<p class="shaded" id="clocks"></p><p class="shaded" id="counter" style="color: #aaa">0</p><script>
    let n = 1000;
    const draw = () => {
      clocks.innerHTML = '<b id="dark">At ' + ++n + '</b><br><b id="pale" style="color: #aaa">At ' + n + '</b>';
      counter.firstChild.data = 'Visitors' + '!'.repeat(n % 3);
    };
    draw(); ${start}</script>`,
    {head: styles},
  );
  const acts = [{type: 'test', which: 'dropkerb', rules: ['contrast']}];
  expect((await failuresOn(markup, acts)).sort()).toEqual(['contrast counter', 'contrast pale']);
});
