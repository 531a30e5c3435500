import {beforeAll, describe, expect, test} from 'vitest';
import {instancesOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const site = useSite({
  '/unframeable': (_request, response) =>
    response.writeHead(200, {'x-frame-options': 'DENY'}).end(page('')),
  '/silent': () => {},
  '/stuck-frame': page(
    '<img id="fault" src="/pages/dot.svg"><iframe title="Map" src="{{other}}/silent"></iframe>',
  ),
  '/random-parts': page(
    `<button onclick="location.search === '?frame'
      ? frames[0].document.body.append(Math.random())
      : host.shadowRoot.append(Math.random())">Roll</button>
    <p id="host"><template shadowrootmode="open"></template></p><iframe title="Dice" srcdoc="<p>Dice</p>"></iframe>`,
  ),
});
const scan = useScanner();
const main = '/html/body/main[1]';

describe.each(['chromium', 'firefox'])('in %s', browserID => {
  let report: Awaited<ReturnType<typeof scan>>;
  beforeAll(async () => {
    report = await scan({url: site.url('/flows/frames.html'), browserID});
  });

  test.each(['axe', 'ibm', 'htmlcs'])(
    '%s finds the fault in each frame and shadow root, once, and no other',
    engine => {
      const failed = instancesOf(report).filter(
        ({tool, outcome}) => tool === engine && outcome === 'failed',
      );
      expect(failed.map(({element}) => `${element.id} ${element.pathID}`).sort()).toEqual([
        `cross ${main}/iframe[2]/#document/html/body/img[1]`,
        `lazy ${main}/iframe[5]/#document/html/body/img[1]`,
        `same ${main}/iframe[1]/#document/html/body/img[1]`,
        `shadow ${main}/div[1]/#shadow-root/img[1]`,
      ]);
    },
  );

  test('each is one finding, with its box on the outer page', () => {
    const failed = report.findings.filter(({outcome}) => outcome === 'failed');
    // Only the accessibility tree shows the image in the closed shadow root.
    const closed = browserID === 'chromium' ? [1] : [];
    expect(failed.map(({engines}) => engines.length)).toEqual([3, 3, 3, ...closed, 3]);
    expect(Object.values(report.catalog).find(({id}) => id === 'same').boxID).toBe('105:205:20:20');
  });

  test('what could not be seen is listed', () => {
    const closed = browserID === 'chromium' ? [`${main}/div[2]`] : [];
    expect(report.checkpoints[0].unseen.map(({pathID}) => pathID)).toEqual([
      `${main}/iframe[3]`,
      ...closed,
    ]);
    expect(testsOf(report).map(({data}) => data.unseen?.[0].pathID)).toEqual([
      undefined,
      undefined,
      `${main}/div[1]`,
      undefined,
    ]);
  });
});

test('a frame that never loads costs only itself', async () => {
  const report = await scan({url: site.url('/stuck-frame'), navigation: {timeout: 3000}});
  expect(report.findings[0].engines).toHaveLength(3);
  expect(report.checkpoints[0].unseen).toMatchObject([{pathID: `${main}/iframe[1]`}]);
});

test.each(['frame', 'shadow'])('the digest covers a %s', async part => {
  const job = {url: site.url(`/random-parts?${part}`), isolation: 'browser', engines: ['htmlcs']};
  const report = await scan({...job, acts: [{type: 'button', which: 'roll'}]});
  expect(report.acts.at(-1).data.replay.fidelity).toBe('divergent');
});
