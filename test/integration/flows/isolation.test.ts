import {describe, expect, test} from 'vitest';
import {citationsOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const site = useSite({
  '/order': page('<input id="receipt">', {title: 'Ordered'}),
  '/login': page(
    `<button onclick="document.cookie = 'user=1'; localStorage.note = 'L'; sessionStorage.note = 'S'">Log in</button>`,
  ),
  '/private': (request, response) =>
    response
      .writeHead(request.headers.cookie ? 200 : 401)
      .end(
        page(`<button onclick="this.after(localStorage.note + sessionStorage.note)">Show</button>`),
      ),
  // IBM's engine takes minutes over so many references to one element.
  '/tar-pit': page(`<img id="fault" src="/pages/dot.svg"><div hidden id="pit"></div><script>
    pit.innerHTML = '<input aria-labelledby="pit" role="combobox">'.repeat(3000); pit.hidden = false;
  </script>`),
});
const scan = useScanner();
const shop = () => site.url('/flows/shop.html');
const opened = [
  {type: 'button', which: 'open'},
  {type: 'wait', what: 'body', which: 'panel'},
  {type: 'checkpoint', which: 'opened'},
];
const replaysOf = report => testsOf(report).flatMap(({data}) => data.replay ?? []);
const orders = () => site.requests.filter(({method}) => method === 'POST').length;

test('all four levels give the same findings, and only two of them replay', async () => {
  const run = isolation => scan({url: shop(), isolation, acts: opened});
  const [auto, ...others] = await Promise.all(['auto', 'page', 'browser', 'process'].map(run));
  expect(citationsOf(auto).join()).toContain('1 htmlcs');
  for (const report of others) {
    expect(citationsOf(report)).toEqual(citationsOf(auto));
    expect(report.findings).toEqual(auto.findings);
  }
  const exact = Array(4).fill({checkpoint: 1, acts: 1, fidelity: 'exact'});
  expect([auto, ...others].map(replaysOf)).toMatchObject([[], [], exact, exact]);
});

describe('a replay', () => {
  test('of a page with a random token is divergent, and says where', async () => {
    const report = await scan({
      url: `${shop()}?token`,
      isolation: 'process',
      engines: ['axe'],
      acts: opened,
    });
    const [{fidelity, divergence}] = replaysOf(report);
    expect(fidelity).toBe('divergent');
    expect(divergence).toMatchObject({
      pathIDs: ['/html/body/main[1]/section[1]'],
      actual: expect.stringContaining('data-token'),
    });
    expect(citationsOf(report).join()).toContain('1 axe label');
  });

  test('starts from the cookies and storage that the flow had at its navigation', async () => {
    const acts = [
      {type: 'button', which: 'log in'},
      {type: 'url', which: site.url('/private')},
      {type: 'button', which: 'show'},
    ];
    const report = await scan({
      url: site.url('/login'),
      isolation: 'browser',
      engines: ['htmlcs'],
      acts,
    });
    expect(report.checkpoints[1].ariaSnapshot).toContain('LS');
    expect(replaysOf(report)).toMatchObject([{fidelity: 'exact'}]);
  });

  test('that fails prevents the act, with the reason', async () => {
    // No record has the answer to a request whose path is new each time.
    site.routes['/fickle'] = page(`<p id="out"></p><script>
      fetch('/' + Math.random(), {method: 'PUT'}).then(() => (out.innerHTML = '<button>Once</button>'))
    </script>`);
    const acts = [
      {type: 'button', which: 'once'},
      {type: 'checkpoint', which: 'after'},
      {type: 'test', which: 'htmlcs'},
    ];
    const report = await scan({url: site.url('/fickle'), isolation: 'browser', acts});
    expect(report.acts[2].data).toMatchObject({
      prevented: true,
      error: expect.stringContaining('checkpoint replay failed at act 0'),
    });
    expect(report).toMatchObject({
      verdict: 'inconclusive',
      acts: [{result: {success: true}}, {}, {}],
    });
  });
});

describe('under auto, a form', () => {
  const ordered = [
    {type: 'button', which: 'order'},
    {type: 'checkpoint', which: 'ordered'},
  ];
  const elsewhere = {type: 'test', which: 'htmlcs', launch: {browserID: 'firefox'}};

  test('is posted once, whatever tests it', async () => {
    const before = orders();
    const report = await scan({
      url: shop(),
      acts: [...ordered, {type: 'test', which: 'axe'}, elsewhere, {type: 'test', which: 'ibm'}],
    });
    expect(orders() - before).toBe(1);
    expect(report.jobData.preventions).toEqual({});
  });

  test('is not posted by a replay when the live page has yet to post it', async () => {
    site.routes['/autosave'] = page(
      `<button onclick="setTimeout(save, 1500)">Save</button><script>
        const save = () => fetch('/order', {method: 'POST'}).then(() => (document.title = 'Saved'))
      </script>`,
    );
    const before = orders();
    const acts = [
      {type: 'button', which: 'save'},
      {type: 'checkpoint', which: 'saved'},
      {type: 'test', which: 'testaro', rules: ['y', 'focInd']},
      {type: 'wait', what: 'title', which: 'saved'},
    ];
    await scan({url: site.url('/autosave'), acts});
    expect(orders() - before).toBe(1);
  });

  test('is posted once under all the engines', async () => {
    const before = orders();
    const report = await scan({url: shop(), engines: 'all', acts: ordered});
    expect(orders() - before).toBe(1);
    expect(report.jobData.preventions).toEqual({});
  });

  test('is posted again only with replayWrites', async () => {
    const before = orders();
    const report = await scan({url: shop(), replayWrites: true, acts: [...ordered, elsewhere]});
    expect(orders() - before).toBe(2);
    expect(report.jobData.preventions).toEqual({});
  });
});

test.each(['auto', 'page', 'browser', 'process'])(
  '%s stops an engine that overruns, and the flow goes on',
  async isolation => {
    const acts = [
      {type: 'test', which: 'ibm'},
      {type: 'wait', what: 'title', which: 'fixture'},
    ];
    const outcomes = [];
    const onProgress = ({event, outcome}) => event === 'actEnd' && outcomes.push(outcome);
    const job = {url: site.url('/tar-pit'), standard: 'no', isolation, acts};
    const report = await scan(job, {env: {TIMEOUT_MULTIPLIER: '0.2'}, onProgress});
    expect(outcomes).toEqual(['timedOut']);
    expect(report.jobData.preventions).toEqual({ibm: 'Timed out at 6 seconds'});
    expect(report.acts[1].result).toMatchObject({found: true});
    expect(report.verdict).toBe('inconclusive');
    // The live page was kept, not lost and loaded again.
    expect(report.jobData.warnings).toBeUndefined();
  },
);
