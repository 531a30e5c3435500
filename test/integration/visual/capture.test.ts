import {describe, expect, it} from 'vitest';
import {useSite} from '../../support/site.js';
import {bare, slowImage, useVisualAct} from '../../support/visual.js';

const [red, green, blue, white, masked] = ['ff0000', '008000', '0000ff', 'ffffff', 'ff00ff'];
const at = (x, y, more = '') =>
  `style="position: absolute; left: ${x}px; top: ${y}px; width: 50px; height: 50px; border: 0; ${more}"`;
const lazy = (x, y, name) => `<img alt="" loading="lazy" src="/red.png?${name}" ${at(x, y)}>`;
const bandColour = number => (0x400000 + number * 0x101).toString(16);
const bands = Array.from(
  {length: 200},
  (_, number) => `<div style="height: 100px; background: #${bandColour(number)}">${number}</div>`,
);
const noise = `<canvas id="noise" width="50" height="50" ${at(100, 700)}></canvas><script>
  let count = 0; const pen = noise.getContext('2d');
  (function draw() {
    pen.fillStyle = '#' + (0x100000 + ++count).toString(16); pen.fillRect(0, 0, 50, 50); requestAnimationFrame(draw);
  })()</script>`;

const site = useSite({
  '/red.png': slowImage('red', 300),
  '/never': () => {},
  '/tall': bare(
    `<header style="position: sticky; top: 0; height: 20px; margin-bottom: -20px; background: red"></header>
    <div style="height: 100vh; background: blue"></div>${bands.join('')}`,
  ),
  '/vast': bare('<p style="margin: 0; height: 300000px">Vast</p>'),
  '/lazy': bare(
    `<p style="height: 9000px">Lazy</p>${lazy(0, 8000, 'own')}
    <div><template shadowrootmode="open">${lazy(50, 8000, 'shadow')}</template></div>
    <iframe title="Near" loading="lazy" src="/inner" ${at(100, 8000)}></iframe>
    <iframe title="Far" loading="lazy" src="{{other}}/inner" ${at(150, 8000)}></iframe>
    <div ${at(200, 8000, 'content-visibility: auto')}>
      <div style="height: 50px; background: url(/red.png?background)"></div></div>`,
  ),
  '/inner': bare(lazy(0, 0, 'frame')),
  '/scripted': bare(
    `<p style="height: 1500px">Lazy</p><img alt="" data-src="/red.png" ${at(0, 1200)}><script>
    new IntersectionObserver(([{target, isIntersecting}]) => {
      if (isIntersecting) target.src = target.dataset.src;
    }).observe(document.images[0])</script>`,
  ),
  '/stuck': bare(
    '<p style="font-family: Slow">Text</p><img alt="" src="/never?image">',
    '@font-face {font-family: Slow; src: url(/never); font-display: swap}',
  ),
  '/moving': bare(
    `<div ${at(0, 0, 'background: green; animation: tint 3s infinite')}></div>
    <div ${at(50, 0, 'animation: tint 60s forwards')}></div>
    <div><template shadowrootmode="open"><style>@keyframes tint {from {background: red} to {background: blue}}</style>
      <div ${at(100, 0, 'background: green; animation: tint 3s infinite')}></div></template></div>
    <svg ${at(150, 0)}><rect width="50" height="50">
      <animate attributeName="fill" from="red" to="blue" dur="3s" repeatCount="indefinite"/></rect></svg>
    <p ${at(0, 100, 'animation: turn 1.3s linear infinite')}>Turning</p>
    <iframe title="Form" src="/form" ${at(200, 0)}></iframe>`,
    '@keyframes tint {from {background: red} to {background: blue}} @keyframes turn {to {rotate: 1turn}}',
  ),
  '/form': bare(
    '<input aria-label="Name" style="caret-color: red; font-size: 40px; transition: all 2s; outline: 0">',
  ),
  '/noisy': bare(
    `<p style="height: 1000px">Noise</p>${noise}<button ${at(0, 900)}>Go</button>
    <div class="ad" ${at(200, 0, 'visibility: hidden')}></div>
    <iframe title="Advert" src="{{other}}/advert" ${at(300, 700)}></iframe>`,
  ),
  '/advert': bare(`<div class="ad" ${at(0, 0, 'background: green')}></div>`),
  '/parts': bare(
    `<div id="far" ${at(30.4, 2000.4, 'background: green')}></div><p id="gone" hidden>Gone</p>
    <div style="height: 100px; overflow: auto"><p style="height: 500px">Panel</p>
      <div id="deep" style="width: 50px; height: 50px; background: blue"></div>
      <div id="long" style="height: 400px; background: red"></div></div>`,
  ),
  '/watchful': bare(
    `<p style="height: 1000px">Top</p><button>Open</button><ul hidden><li>Item</ul>
    <div style="height: 50px; overflow: auto"><p style="height: 500px">Panel</p><p id="deep">Deep</p></div>
    <p style="animation: fade 60s forwards">Toast</p><p style="animation: fade 60s infinite">Busy</p><p style="height: 9000px">End</p>${lazy(0, 9000, 'end')}
    <output></output><script>
    const $ = selector => document.querySelector(selector), heard = [];
    const state = () => [scrollY, $('div').scrollTop, document.activeElement.localName,
      document.getAnimations().map(one => one.playState + one.playbackRate + (one.currentTime < 59000))].join();
    let before;
    $('button').onclick = () => {
      $('ul').hidden = false;
      before = state();
      setTimeout(() => {
        for (const type of ['scroll', 'resize', 'animationend', 'animationstart', 'focusout', 'mouseout'])
          for (const target of [window, $('div')]) target.addEventListener(type, () => heard.push(type));
      }, 200);
    };
    onkeydown = () => $('output').textContent = state() === before ? 'Heard [' + heard + ']' : state() + ' was ' + before;
    </script>`,
    '@keyframes fade {to {opacity: 0}}',
  ),
  '/leftward': bare(
    '<p style="width: 900px">Wide</p><input aria-label="Key" style="position: absolute; right: 98px; top: 0; width: 100px">',
    'html {direction: rtl}',
  ),
  '/secret': bare(
    `<p style="height: 9000px">Top</p><input aria-label="Key" style="position: absolute; left: 200px; top: 8500px; width: 100px">`,
  ),
});
const shoot = useVisualAct();

describe('the area of an image', () => {
  it('is a whole page of over 16,384 pixels, with its sticky header once', async () => {
    const {evidence, colours} = await shoot(site.url('/tall'));
    expect(evidence.actual).toMatchObject({width: 400, height: 20_300});
    const colour = await colours();
    const column = Array.from({length: 20_300}, (_, y) => colour(300, y));
    const expected = column.map((_, y) => {
      if (y < 300) return y < 20 ? red : blue;
      return bandColour(Math.floor((y - 300) / 100));
    });
    expect(column).toEqual(expected);
  });

  it('is refused past the limit on pixels', async () => {
    const {evidence, report} = await shoot(site.url('/vast'));
    expect(evidence.result).toBe('not-captured');
    expect(evidence.message).toMatch(/400 × 300,000 .* limit of 100,000,000.*"selector"/);
    expect(report.verdict).toBe('inconclusive');
  });

  it.each([
    ['#far', green, 50, 50, /^$/],
    ['#deep', blue, 50, 50, /^$/],
    ['#long', red, 400, 100, /hides a part/],
  ])('is the element %s, wherever it is', async (selector, fill, width, height, warning) => {
    const {evidence, colours, warnings} = await shoot(site.url('/parts'), {act: {selector}});
    expect(evidence.actual).toMatchObject({width, height});
    const colour = await colours();
    expect([colour(0, 0), colour(width - 1, height - 1)]).toEqual([fill, fill]);
    expect(warnings).toMatch(warning);
  });

  it('is not captured for an element that is absent or hidden, or a bad selector', async () => {
    const after = ['#gone', 'p['].map(selector => ({type: 'visual', which: selector, selector}));
    const {report} = await shoot(site.url('/parts'), {act: {selector: '#none'}, after});
    expect(report.quality.visual).toMatchObject({
      status: 'unavailable',
      evidence: [
        {result: 'not-captured', message: 'No visible element matches #none.'},
        {result: 'not-captured', message: 'No visible element matches #gone.'},
        {result: 'not-captured', message: 'p[ is not a valid selector.'},
      ],
    });
  });
});

describe('what an image shows', () => {
  it.each([undefined, 'domcontentloaded'])(
    'has lazy images, frames and backgrounds loaded (waitUntil: %s)',
    async waitUntil => {
      const {colours, warnings} = await shoot(site.url('/lazy'), {navigation: {waitUntil}});
      const colour = await colours();
      expect([25, 75, 125, 225].map(x => colour(x, 8025))).toEqual(Array(4).fill(red));
      expect(warnings).toContain('leaves blank 1 frame of another origin');
    },
  );

  it('has a distant frame of another origin, if that is its element', async () => {
    const {colours, warnings} = await shoot(site.url('/lazy'), {act: {selector: '[title=Far]'}});
    expect([(await colours())(25, 25), warnings]).toEqual([red, '']);
  });

  it('has the images that a script loads on scrolling, or says how to get them', async () => {
    expect((await shoot(site.url('/scripted'))).warnings).toMatch(/lacks 1 image.*"scroll"/);
    const {colours, warnings} = await shoot(site.url('/scripted'), {scroll: true});
    expect([(await colours())(25, 1225), warnings]).toEqual([red, '']);
  });

  it('is taken without a font or an image that never comes, and names them', async () => {
    const navigation = {waitUntil: 'domcontentloaded', timeout: 3000};
    const {evidence, warnings} = await shoot(site.url('/stuck'), {navigation});
    expect(evidence.actual).toBeDefined();
    expect(warnings).toContain('1 font did not load (Slow)');
    expect(warnings).toContain(`1 image did not load in time (${site.url('/never')})`);
  });

  it('has no endless animation and no caret, and other animations at their end', async () => {
    const before = [{type: 'focus', what: 'input', selector: 'input', frame: 'iframe'}];
    const first = await shoot(site.url('/moving'), {before});
    const colour = await first.colours();
    expect([25, 75, 125, 175].map(x => colour(x, 25))).toEqual([green, blue, green, red]);
    const field = Array.from({length: 40}, (_, x) => colour(203 + x, 25));
    expect(new Set(field)).toEqual(new Set([white]));
    const second = await shoot(site.url('/moving'), {before, baseline: first.asBaseline});
    expect(second.evidence.result).toBe('matched');
  });

  it('is refused where the page keeps changing, with the mask that would help', async () => {
    const {evidence} = await shoot(site.url('/noisy'));
    expect(evidence.result).toBe('not-captured');
    expect(evidence.message).toMatch(/50 × 50 pixels at x 100, y 700.*"mask": "#noise"/);
  });

  it('has the visible matches of its masks covered, also scrolled and in frames', async () => {
    const {colours, warnings} = await shoot(site.url('/noisy'), {
      before: [{type: 'button', which: 'Go'}],
      act: {mask: ['#noise', '.ad', '.clock']},
    });
    const colour = await colours();
    expect([colour(100, 700), colour(149, 749), colour(325, 725)]).toEqual(Array(3).fill(masked));
    expect([colour(150, 750), colour(225, 25)]).toEqual([white, white]);
    expect(warnings).toBe('Image "shot": The mask .clock matches nothing that is visible.');
  });

  it.each([
    ['/secret', 202, 8510],
    ['/leftward', 698, 10],
  ])('has a typed secret covered on %s', async (path, left, y) => {
    const {colours} = await shoot(site.url(path), {
      before: [{type: 'text', which: 'Key', what: '__KEY__'}],
      env: {DROPKERB_SECRETS: `KEY@${site.origin}`, KEY: 'open-sesame'},
    });
    const colour = await colours();
    const line = Array.from({length: 100}, (_, x) => colour(left + x, y));
    expect(new Set(line)).toEqual(new Set(['000000']));
  });
});

it('leaves the page as it was for later acts', async () => {
  const {report} = await shoot(site.url('/watchful'), {
    before: [
      {type: 'button', which: 'Open'},
      {type: 'checkpoint', which: 'before'},
    ],
    act: {mask: 'li'},
    after: [
      {type: 'visual', which: 'deep', selector: '#deep'},
      {type: 'checkpoint', which: 'after'},
      {type: 'press', which: 'Shift'},
      {type: 'checkpoint', which: 'told'},
    ],
  });
  expect(report.quality.visual.measurements).toEqual({'no-baseline': 2});
  const [, before, after, told] = report.checkpoints;
  expect(before.domDigest).toMatch(/\w{8}/);
  expect(after.domDigest).toBe(before.domDigest);
  expect(told.ariaSnapshot).toContain('Heard []');
});
