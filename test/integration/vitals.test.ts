import {expect, it} from 'vitest';
import {useScanner} from '../support/scan.js';
import {useSite} from '../support/site.js';
import {bare, slowImage} from '../support/visual.js';

const hero = source =>
  bare(`<p>Text</p><img id="hero" alt="" width="600" height="600" src="${source}">`);
const block = '<p id="block" style="margin: 0; height: 100vh; background: grey">Text</p>';
const phone = '<meta name="viewport" content="width=device-width">';

// Each step shifts the block by 1% of the viewport. The page adds up the shifts that it sees itself.
const shifting = steps =>
  bare(`${phone}<div id="gap"></div>${block}<script>
  let total = 0, step = 0;
  new PerformanceObserver(list => {
    for (const {value} of list.getEntries()) total += value;
    document.title = total;
  }).observe({type: 'layout-shift'});
  const done = fetch('/held');
  const shift = () => {
    gap.style.height = ++step % 2 + 'vh';
    if (step < ${steps}) requestAnimationFrame(shift);
    else fetch('/release');
  };
  new PerformanceObserver(() => step || shift()).observe({type: 'largest-contentful-paint'});
  </script>`);

let waiting: {end(): void} | undefined;
/** Answers two requests once both have come, since they may overtake each other. */
function inPairs(_request, response) {
  waiting?.end();
  if (waiting) response.end();
  waiting = waiting ? undefined : response;
}
const site = useSite({
  '/hero.png': slowImage('red', 1200, 600),
  '/never': () => {},
  '/held': inPairs,
  '/release': inPairs,
  '/slow': (_request, response) =>
    response
      .setHeader('content-security-policy', "script-src 'none'; require-trusted-types-for 'script'")
      .end(hero('/hero.png')),
  '/long': bare(
    '<img id="hero" alt="" width="600" height="600" src="/hero.png">' +
      '<p style="margin-top: 3000px; font-size: 400px">Large and far below</p>',
  ),
  '/stuck': hero('/never'),
  '/many': shifting(200),
  '/early': shifting(5),
  '/wordless': bare(
    '<main><button aria-label="Go" style="all: unset; padding: 9px"></button></main>',
  ),
  '/late': bare(`<button onclick="this.style.marginTop = '50vh'">Go</button>${block}`),
  '/busy': bare(
    `<p>Busy</p><script>setInterval(() => new EventSource('/beat' + location.search), 100)</script>`,
  ),
  '/beat': (_request, response) => response.writeHead(204).end(),
});
const scan = useScanner();

async function measure(path, {vitals, onCall, ...job} = {}) {
  const execution = {quality: {vitals: {mode: 'fail', ...vitals}}};
  const report = await scan({url: site.url(path), engines: ['axe'], execution, ...job}, {onCall});
  return {report, ...report.quality.vitals};
}

it.each([undefined, 'domcontentloaded'])(
  'times a slow image under a strict policy, in one load (waitUntil: %s)',
  async waitUntil => {
    const calls = [];
    const {status, measurements, evidence} = await measure(`/slow?${waitUntil}`, {
      vitals: {lcpMaxMs: 1000},
      navigation: {waitUntil},
      onCall: ({kind, name}) => calls.push(`${kind} ${name}`),
    });
    expect(status).toBe('failed');
    expect(measurements.lcpMs).toBeGreaterThan(1200);
    expect(measurements.lcpMs).toBeLessThan(evidence[0].windowMs);
    expect(measurements.cls).toBe(0);
    expect(evidence[0].lcpElement).toContain('id="hero"');
    expect(calls.filter(call => /^(quality vitals|engine)/.test(call))).toEqual([
      'quality vitals',
      'engine axe',
    ]);
    expect(site.requests.filter(({url}) => url === `/slow?${waitUntil}`)).toHaveLength(1);
  },
);

it('leaves out what lies below the viewport, however large', async () => {
  const {measurements, evidence} = await measure('/long');
  expect(evidence[0].lcpElement).toContain('id="hero"');
  expect(measurements.lcpMs).toBeGreaterThan(1200);
});

it('counts more shifts than the browser would keep', async () => {
  const {report, measurements, evidence} = await measure('/many');
  const {title} = report.checkpoints[0];
  // On a busy machine the steps take longer than the five seconds that count together.
  const share = Math.min(1, 5000 / evidence[0].windowMs);
  expect(measurements.cls).toBeGreaterThan(Number(title) * (share === 1 ? 0.99 : share / 3));
  expect(measurements.cls).toBeLessThan(Number(title) * 1.01);
  expect(evidence[0].largestShiftElement).toContain('id="block"');
});

it('counts the first shifts on a phone', async () => {
  const {report, measurements} = await measure('/early', {device: {id: 'Pixel 7'}});
  expect(measurements.cls).toBeGreaterThan(0);
  expect(measurements.cls).toBeCloseTo(Number(report.checkpoints[0].title), 5);
});

it('leaves out what acts do', async () => {
  const {measurements} = await measure('/late', {acts: [{type: 'button', which: 'Go'}]});
  expect(measurements.cls).toBe(0);
});

it('gives no figure for a page that paints nothing', async () => {
  expect(await measure('/wordless')).toMatchObject({
    status: 'unavailable',
    measurements: {lcpMs: null, cls: null},
  });
});

it('does not pass a page whose largest image has yet to come', async () => {
  const {status, measurements, report} = await measure('/stuck', {
    vitals: {lcpMaxMs: 60_000},
    navigation: {timeout: 3000},
  });
  expect([status, measurements.lcpMs]).toEqual(['unavailable', null]);
  expect(report.jobData.warnings.join()).toContain('still loading when its vitals were read');
});

it('adds nothing to the page when the check is off', async () => {
  const names = [];
  await measure('/late', {vitals: {mode: 'off'}, onCall: ({name}) => names.push(name)});
  expect(names).toContain('goto');
  expect(names.join()).not.toContain('vitals');
});

it('measures while no other job has a page open', async () => {
  const beats = () => site.requests.map(({url}) => /^\/(?:busy|beat)\?(.)$/.exec(url)?.[1] ?? '');
  const readAt = {};
  const start = (name, mode) =>
    measure(`/busy?${name}`, {
      vitals: {mode},
      onCall: call => {
        if (call.name === 'vitals') readAt[name] = beats().length;
      },
    });
  await Promise.all([start('a', 'off'), start('b', 'warn'), start('c', 'warn'), start('d', 'off')]);
  for (const name of ['b', 'c']) {
    const during = beats().slice(beats().indexOf(name), readAt[name]);
    expect(during.join('')).toMatch(new RegExp(`^${name}{2,}$`));
  }
});
