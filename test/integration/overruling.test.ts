import {describe, expect, it} from 'vitest';
import {instancesOf, useScanner} from '../support/scan.js';
import {page, useSite} from '../support/site.js';

const head = `<style>
  body {font: 16px/2 sans-serif} button, input, a {min-width: 30px; min-height: 30px; margin: 4px}
  .pale {color: #bbb}
</style><script>
  const define = (name, {html, mode = 'open', ...aria}) =>
    customElements.define(name, class extends HTMLElement {
      static formAssociated = true;
      constructor() {
        super();
        Object.assign(this.attachInternals(), aria);
        if (html) this.attachShadow({mode}).innerHTML = html;
      }
    });
</script>`;

const scan = useScanner();
const site = useSite({'/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>'});
let count = 0;

function urlOf(content) {
  const path = `/page-${++count}`;
  site.routes[path] = page(content, {head});
  return site.url(path);
}

const scanOf = (content, job = {}) => scan({url: urlOf(content), ...job});

/** Each A or AA finding as its element's id and its defect, with `?` for a doubt. */
function outline({findings, catalog}) {
  return findings
    .filter(({level}) => /^AA?$/.test(level))
    .map(({catalogIndex, defect, outcome}) => {
      const {id, tagName} = catalog[catalogIndex];
      return `${id || tagName.toLowerCase()} ${defect}${outcome === 'failed' ? '' : '?'}`;
    })
    .sort();
}

const components = `
  <x-menu aria-label="Edit"><div role="menuitem" tabindex="0">Undo</div></x-menu>
  <div role="tablist"><x-tab tabindex="0">Boats</x-tab></div>
  <x-toggle tabindex="0" aria-pressed="true">Bold</x-toggle>
  <x-radio role="radio" tabindex="0">Return fare</x-radio>
  <p><b id="fare">Fare</b> <input id="reflected"></p>
  <x-field>Harbour</x-field>
  <ol><x-step>Board</x-step></ol>
  <dl><x-term></x-term></dl>
  <button><x-secret></x-secret></button>
  <x-off class="pale" tabindex="0">Sold out</x-off>
  <x-field disabled class="pale">Cabin</x-field>
  <x-knob class="pale" aria-label="Lights" tabindex="0"> </x-knob>
  <a href="/" inert style="display: block"></a>
  <script>
    define('x-menu', {role: 'menu'});
    define('x-tab', {role: 'tab'});
    define('x-toggle', {role: 'button'});
    define('x-radio', {ariaChecked: 'true'});
    define('x-field', {html: '<label><slot></slot> <input></label>'});
    define('x-step', {html: '<li><slot></slot></li>'});
    define('x-term', {html: '<dt>Knot</dt><dd>A mile an hour</dd>'});
    define('x-secret', {html: 'Book', mode: 'closed'});
    define('x-off', {role: 'button', ariaDisabled: 'true'});
    define('x-knob', {role: 'switch', html: '<i style="display: block; width: 30px; height: 30px"></i>'});
    reflected.ariaLabelledByElements = [fare];
  </script>`;

describe('the accessibility tree', () => {
  it('overrules what engines guess of components, and leaves their own results', async () => {
    const report = await scanOf(components);
    expect(outline(report)).toEqual([]);
    expect(report.verdict).toBe('passed');
    expect(new Set(report.overruled.map(({defect}) => defect))).toEqual(
      new Set([
        ...['aria-children', 'aria-missing', 'aria-parent', 'aria-unsupported', 'button-name'],
        ...['contrast', 'field-name', 'link-name', 'list-children', 'list-item-alone'],
      ]),
    );
    expect(report.overruled.find(({selector}) => selector === '#reflected')).toMatchObject({
      defect: 'field-name',
      reason: 'The browser names it "Fare".',
    });
    expect(instancesOf(report).filter(({ruleID}) => ruleID === 'button-name')).toHaveLength(1);
  });

  it('quotes no secret in a name', async () => {
    const url = urlOf(`<b id="hint">Key</b>
      <input aria-label="Code" oninput="hint.textContent = 'Key ' + value"> <input id="echo">
      <script>echo.ariaLabelledByElements = [hint]</script>`);
    const env = {DROPKERB_SECRETS: `CODE@${new URL(url).origin}`, CODE: 'tide-table-7Q4x'};
    const report = await scan(
      {url, acts: [{type: 'text', which: 'Code', what: '__CODE__'}]},
      {env},
    );
    expect(report.overruled.at(-1).reason).toBe('The browser names it "Key __CODE__".');
    expect(JSON.stringify(report)).not.toContain(env.CODE);
  });

  it('clears a long list, and still shows the one item that is out of place', async () => {
    const option = '<x-choice><div role="option" aria-selected="false">Port</div></x-choice>';
    const report = await scanOf(
      `<x-list aria-label="Ports">${option.repeat(300)}</x-list><div id="stray" role="tab">Port</div>
      <script>define('x-list', {role: 'listbox'}); define('x-choice', {})</script>`,
      {engines: ['axe']},
    );
    expect(outline(report)).toEqual(['stray aria-parent']);
    expect(report.overruled).toHaveLength(300);
  });

  it('is read in frames, also in another process', async () => {
    const inner = urlOf(`${components}<input id="bare">`);
    const report = await scanOf(`<iframe title="Near" src="${inner}"></iframe>
      <iframe title="Far" src="${inner.replace('127.0.0.1', 'localhost')}"></iframe>`);
    expect(outline(report)).toEqual(['bare field-name', 'bare field-name']);
  });

  it('keeps what it said of a transparent field when a later test cites that field', async () => {
    const acts = ['label', 'tabindex'].map(rule => ({type: 'test', which: 'axe', rules: [rule]}));
    const report = await scanOf(
      `<div><template shadowrootmode="open"><input id="bare" tabindex="1" style="opacity: 0"></template></div>`,
      {acts},
    );
    expect(instancesOf(report).map(({ruleID}) => ruleID)).toEqual(['label', 'tabindex']);
    expect(outline(report)).toEqual(['bare field-name']);
  });

  it('excuses nothing that Chromium only repairs', async () => {
    const report = await scanOf(`
      <input id="picture" type="image" src="/dot.svg"><input id="upload" type="file">
      <div id="tick" role="checkbox" tabindex="0">Pets</div>
      <ul id="wrapped"><div><li id="item">Deck</li></div></ul>
      <x-box><div id="stray" role="tab" tabindex="0">Boats</div></x-box>
      <x-toggle id="checked" tabindex="0" aria-checked="true">Bold</x-toggle>
      <script>
        define('x-box', {html: '<slot></slot>'});
        define('x-toggle', {role: 'button'});
      </script>`);
    expect(outline(report)).toEqual([
      'checked aria-unsupported',
      'item list-item-alone',
      'picture image-button-name',
      'stray aria-parent',
      'tick aria-missing',
      'upload field-name',
      'wrapped list-children',
    ]);
  });

  it('leaves claims about components as doubts in a browser that has none', async () => {
    const report = await scanOf(`${components}<input id="bare">`, {
      browserID: 'firefox',
      engines: ['axe'],
    });
    const found = outline(report).filter(line => !line.includes('contrast'));
    expect(found.filter(line => !line.endsWith('?'))).toEqual(['bare field-name']);
    expect(found).toEqual(expect.arrayContaining(['div aria-parent?', 'ol list-children?']));
  });
});

describe('what a visitor can meet', () => {
  it('leaves out what nobody meets, and keeps what a screen reader does', async () => {
    const content = `
      <p class="pale" style="opacity: 0">Transparent</p>
      <p class="pale" style="clip-path: inset(50%)">Clipped</p>
      <p class="pale" style="width: 1px; height: 1px; overflow: hidden">A pixel</p>
      <div style="height: 0; overflow: hidden"><p class="pale">Folded</p></div>
      <details><summary>More</summary><p class="pale">Closed</p><button></button></details>
      <div popover><button></button></div>
      <div style="visibility: hidden"><p id="shown" class="pale" style="visibility: visible">Back</p></div>
      <input id="unseen" type="checkbox" style="opacity: 0">`;
    const report = await scanOf(content, {engines: ['axe', 'ibm', 'htmlcs', 'alfa', 'qualWeb']});
    expect(outline(report)).toEqual(['shown contrast', 'unseen field-name']);
  });

  const faults = `<button id="bare"></button><p id="dim" class="pale">Pale words</p><a href="/">Home</a>
    <span aria-hidden="true"><img src="/dot.svg" width="9" height="9"></span>`;
  const wall = attributes => `<div style="position: fixed; inset: 0; background: #0008">
    <div role="dialog" aria-label="Cookies" ${attributes} style="background: #fff; margin: 40vh">
      <button autofocus>Accept</button></div></div>`;

  it.each([
    [
      'a stated modal dialog',
      `<div aria-hidden="true">${faults}</div>${wall('aria-modal="true"')}`,
    ],
    ['one that only takes the focus', `<div aria-hidden="true">${faults}</div>${wall('')}`],
    ['one that makes the page inert', `<div inert>${faults}</div>${wall('aria-modal="true"')}`],
    [
      'a native one',
      `<div aria-hidden="true">${faults}</div><dialog id="box" aria-label="Cookies">
        <button>Accept</button></dialog><script>box.showModal()</script>`,
    ],
  ])('counts the faults behind %s, but not its hiding of them', async (_, content) => {
    expect(outline(await scanOf(content))).toEqual(['bare button-name', 'dim contrast']);
  });

  it('renders content that the browser skips while it is out of view', async () => {
    const part = `<section style="content-visibility: auto; contain-intrinsic-size: 9px; background: #024">
      <p style="padding: 50px; color: #fe9">Bright words</p><button>Like</button></section>`;
    const report = await scanOf(`<p style="height: 5000px">Start</p>${part}${part}
      <div style="content-visibility: auto"><p id="dim" class="pale">Pale words</p></div>`);
    expect(outline(report)).toEqual(['dim contrast']);
  });

  it('makes one finding of one text, whether engines cite its host, its span or its slot', async () => {
    const report = await scanOf(`
      <x-note id="host">In a slot</x-note><x-note><span id="span">In a span</span></x-note>
      <script>define('x-note', {html: '<p style="color: #bbb"><slot></slot></p>'})</script>`);
    expect(outline(report)).toEqual(['host contrast', 'span contrast']);
  });
});
