import fc from 'fast-check';
import {beforeAll, expect, test} from 'vitest';
import {citationsOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const site = useSite({
  '/properties': page(`<script>
    const namesOf = object => { const names = []; for (const name in object) names.push(name); return names; };
    const lists = [document.createElement('form'), document].map(namesOf);
    fetch('/listed', {method: 'POST', body: JSON.stringify(lists)});
  </script>`),
});
const scan = useScanner();
const common = ['action', 'id', 'title', 'children', 'style', 'length', 'name', 'type', 'value'];
const globals = `process global require define module exports axe HTMLCS ace jQuery navigation
  pageScript qwPage aslint`.split(/\s+/);
const allEngines = ['axe', 'htmlcs', 'ibm', 'alfa', 'aslint', 'qualWeb', 'dropkerb', 'testaro'];
let ofForm = [];
let ofDocument = [];

beforeAll(async () => {
  await scan({url: site.url('/properties'), engines: ['htmlcs']});
  [ofForm, ofDocument] = JSON.parse(site.requests.find(({url}) => url === '/listed').body);
});

/** Forms with faults, in which the names stand, or harmless ones with the given ending. */
function formsPage({byName = [], byId = [], onDocument = [], onWindow = []}, ending) {
  const each = (names, markup) => names.map(name => markup(name + ending)).join('');
  const form = key => `<form id="${key}" class="box" title="Order" role="search" aria-bogus="1"
      style="color: #aaa; letter-spacing: 0 !important" tabindex="0" lang="xx-bad">Pale words
    ${each(byName, name => `<input type="hidden" name="${name}">`)}
    ${each(byId, name => `<input type="hidden" id="${name}">`)}
    <input><label>Town <input name="town"></label><img src="/pages/dot.svg"><a href="#end"></a>
    <button type="button" onclick="this.nextSibling.hidden = false">Open ${key}</button><p hidden><select></select></p>
  </form>`;
  return page(`${form('plain')}<div><template shadowrootmode="open">${form('shadowed')}</template></div>
    <div hidden>${each(onDocument, name => `<img alt="" name="${name}">`)}
    ${each(onWindow, name => `<i id="${name}"></i>`)}</div><p id="end">End</p>`);
}

async function resultsOf(names, ending, job) {
  site.routes['/forms'] = formsPage(names, ending);
  const report = await scan({url: site.url('/forms'), ...job});
  return {
    troubles: testsOf(report).flatMap(
      ({data}) => data.error || Object.entries(data.rulePreventions ?? {}),
    ),
    citations: citationsOf(report),
    snapshots: report.checkpoints.map(({ariaSnapshot}) => ariaSnapshot),
    verdict: report.verdict,
  };
}

async function expectNoEffect(names, job) {
  const harmless = await resultsOf(names, 'Q', job);
  expect(harmless.citations.join()).toContain('form[1]/img[1]');
  expect(await resultsOf(names, '', job)).toEqual(harmless);
}

test.each([
  ['chromium', allEngines],
  ['firefox', ['axe', 'htmlcs', 'ibm', 'qualWeb', 'dropkerb']],
])('in %s, all properties as names at once change no finding of any engine', (browserID, engines) =>
  expectNoEffect(
    {byName: [...ofForm, ...common], onDocument: ofDocument, onWindow: globals},
    {browserID, engines},
  ),
);

test('nor do a few of them, as names or IDs, in a flow', async () => {
  // Playwright's own code cannot click in a form that has lost one of these.
  const names = ofForm.filter(name => !/^(parentNode|parentElement|getAttribute)$/.test(name));
  const some = fc.uniqueArray(fc.constantFrom(...names), {minLength: 1, maxLength: 30});
  const acts = [{type: 'button', which: 'Open plain'}];
  await fc.assert(
    fc.asyncProperty(some, some, (byName, byId) => expectNoEffect({byName, byId}, {acts})),
    {
      seed: 15,
      numRuns: 3,
      endOnFailure: true,
      examples: [[common, ['tagName', 'matches']]],
    },
  );
});

test("the page's own scripts still get the controls by their names", async () => {
  site.routes['/own'] = page(`<form><input type="hidden" name="id" value="7"></form><script>
    const look = () => { if (document.forms[0].id.value !== '7') fetch('/changed'); };
    setInterval(look, 1);
    new MutationObserver(() => fetch('/changed')).observe(document.forms[0], {subtree: true, attributes: true});
  </script>`);
  expect(testsOf(await scan({url: site.url('/own')})).length).toBeGreaterThan(2);
  expect(site.requests.map(({url}) => url)).not.toContain('/changed');
});
