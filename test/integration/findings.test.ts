import {expect, it} from 'vitest';
import {useScanner} from '../support/scan.js';
import {page, useSite} from '../support/site.js';

const photo = '<img src="/photo.png" width="40" height="40">';
const pale = '<p style="color: #aaa; background: #fff">Pale text</p>';
const faults = id => `<section id="part-${id}">${photo}<input id=":r${id}:">${pale}</section>`;

const scan = useScanner();
const site = useSite({
  '/faults': page(faults(1)),
  '/correct': page(`<img src="/photo.png" aria-label="Map" width="40" height="40">
    <button style="padding: 1em"><svg role="img" aria-label="Close" width="9" height="9"></svg></button>
    <div style="display: none"><input type="checkbox"></div>`),
  '/untitled': page('').replace(/<title>.*<\/title>/, '<title></title>'),
  '/nested': page(`<x-card><template shadowrootmode="open">${photo}</template></x-card>
    <iframe title="Photo" src="/framed"></iframe><div>${photo}${photo}</div>`),
  '/framed': page(photo),
});

const failures = ({findings}) =>
  findings.filter(({outcome, level}) => outcome === 'failed' && level !== 'advisory');
const outline = report =>
  failures(report).map(({defect, level, selector, engines}) => [
    defect,
    level,
    selector,
    [...new Set(engines.map(({tool}) => tool))].join(),
  ]);

const explicit = ['axe', 'ibm', 'htmlcs'].map(which => ({type: 'test', which}));

it.each([
  ['the default engines', [], 'axe,dropkerb,htmlcs,ibm'],
  ['test acts, whose rules go up to AAA', explicit, 'axe,htmlcs,ibm'],
])('makes one finding of each fault that %s agree on', async (_, acts, onContrast) => {
  const report = await scan({url: site.url('/faults'), acts});
  expect(outline(report)).toEqual([
    ['field-name', 'A', 'input', 'axe,htmlcs,ibm'],
    ['image-name', 'A', 'img', 'axe,htmlcs,ibm'],
    ['contrast', 'AA', 'p', onContrast],
  ]);
  expect(report.quality.a11y).toMatchObject({status: 'failed', measurements: {total: 3}});
});

it('joins an empty title, whichever element each engine blames', async () => {
  expect(outline(await scan({url: site.url('/untitled')}))).toEqual([
    ['page-title', 'A', 'html', 'axe,dropkerb,htmlcs,ibm'],
  ]);
});

it('passes correct markup that one engine fails', async () => {
  const report = await scan({
    url: site.url('/correct'),
    execution: {quality: {a11y: {mode: 'fail'}}},
  });
  const htmlcs = report.acts.find(({which}) => which === 'htmlcs');
  expect(htmlcs.result.standardResult.outcomeTotals.failed).toBeGreaterThan(2);
  expect(report.findings).toEqual([]);
  expect(report.verdict).toBe('passed');
});

const outcomesOf = async (content, which, rule) => {
  site.routes['/case'] = page(content);
  const acts = [{type: 'test', which, rules: [rule]}];
  const {findings} = await scan({url: site.url('/case'), acts});
  return findings.map(({selector, outcome}) => `${selector} ${outcome}`).sort();
};

it('does not fail a list of terms with no descriptions', async () => {
  const lists = `<dl id="terms"><dt>Tea</dt></dl><dl id="stray"><dt>Tea</dt><dd>Hot</dd><p>Or not</p></dl>`;
  expect(await outcomesOf(lists, 'axe', 'definition-list')).toEqual(['#stray failed']);
});

it('fails no refresh that is not obeyed, and no frame behind a modal dialog', async () => {
  const refresh = seconds => `<meta http-equiv="refresh" content="${seconds}">`;
  site.routes['/overruled'] = page(
    `<iframe title="Offers" tabindex="-1" srcdoc="<a href='/'>Home</a>"></iframe>
    <dialog aria-label="Terms"><button>Agree</button></dialog>
    <script>document.querySelector('dialog').showModal()</script>`,
    {head: refresh(80_000) + refresh(30)},
  );
  const {acts, findings} = await scan({url: site.url('/overruled'), engines: ['axe', 'dropkerb']});
  const isDisputed = ({ruleID}) => /^(meta-refresh$|frame-focusable)/.test(ruleID);
  const axe = acts.find(({which}) => which === 'axe');
  expect(axe.result.standardResult.instances.filter(isDisputed)).toHaveLength(2);
  expect(findings.filter(({engines}) => engines.some(isDisputed))).toEqual([]);
});

it('fails no small target whose circle only touches another', async () => {
  const block = (id, width, gap = 0) =>
    `<a id="${id}" href="/${id}" style="display: block; height: 16px; width: ${width}px; margin-bottom: ${gap}px; overflow: hidden">Go</a>`;
  const content = `${block('touching', 40, 4)}${block('touched', 200, 50)}
    ${block('crowded', 40, 4)}${block('crowding', 40, 50)}`;
  expect(await outcomesOf(content, 'alfa', 'r113')).toEqual([
    '#crowded failed',
    '#crowding failed',
  ]);
});

it('keeps ids through a banner, new generated IDs and another host, and adds one for a look-alike', async () => {
  site.routes['/changing'] = page(faults(1));
  const before = failures(await scan({url: site.url('/changing')})).map(({id}) => id);
  site.routes['/changing'] = page(`<p>Sale</p>${faults(2).replace('<img', `${photo}<img`)}`);
  const after = failures(await scan({url: `${site.otherOrigin}/changing?v=2`}));
  expect(after).toHaveLength(4);
  expect(after.filter(({id}) => !before.includes(id))).toMatchObject([{defect: 'image-name'}]);
});

it('gives selectors that cross shadow roots and frames, and that waive one element', async () => {
  const selector = 'div > img:nth-of-type(2)';
  const report = await scan({url: site.url('/nested'), waivers: [{selector, reason: 'Known'}]});
  expect(failures(report).map(finding => [finding.selector, 'waived' in finding])).toEqual([
    ['x-card >>> img', false],
    ['iframe >>> img', false],
    ['div > img:nth-of-type(1)', false],
    [selector, true],
  ]);
});

it('fails no control that has the size which the browser gave it', async () => {
  const crowd = style =>
    `<div style="display: grid; justify-items: start; margin: 40px">
      <button style="${style}">Save</button><input type="checkbox" style="margin: 0; ${style}">
      <select style="${style}"><option>Tea</select></div>`;
  expect(await outcomesOf(crowd(''), 'axe', 'target-size')).toEqual([]);
  expect(
    await outcomesOf(crowd('height: 16px; box-sizing: border-box'), 'axe', 'target-size'),
  ).toEqual(['button failed', 'input failed', 'select failed']);
});

it('fails no draft ARIA and no attribute of a component, but still a misspelt one', async () => {
  site.routes['/drafts'] = page(`<style>button {padding: 1em}</style>
    <div role="tablist" aria-label="Files"><div>
      <button role="tab" aria-selected="true" aria-actions="close">Notes</button>
      <button id="close">Close</button></div></div>
    <ul role="listbox" aria-label="Tasks" tabindex="0">
      <li role="option" aria-selected="false" aria-actions="up">Shop <button id="up">Up</button></li></ul>
    <table><tr><th>Day</th></tr><tr><td aria-colindextext="A" aria-rowindextext="2">Monday</td></tr></table>
    <x-range aria-label-start="From" aria-announce="change">Range</x-range>
    <div role="sectionheader"><p role="suggestion"><ins>Tides</ins></p></div>
    <x-range id="misspelt" aria-label-start="From" aria-labelled-by="up">Range</x-range>
    <p id="plain" aria-label-start="From">Text</p>`);
  const report = await scan({url: site.url('/drafts')});
  expect(failures(report).map(({defect, selector}) => `${defect} ${selector}`)).toEqual([
    'aria-unknown #misspelt',
    'aria-unknown #plain',
  ]);
});
