import sharp from 'sharp';
import {expect, test} from 'vitest';
import {pictureFinder} from '../../../src/model/report/picture-finder.js';
import {useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

// At this size, Playwright's generic monospace font has taller lines than Chromium's own.
const listing = `<pre style="font-size: 17px">${'line\n'.repeat(150)}</pre>`;
const marker = '<p id="marker" style="width: 80px; height: 40px; background: #f00"></p>';
const nameless = '<button style="width: 40px; height: 40px; background: #f00"></button>';
const teller = `<script>
  onload = onkeydown = () => document.title = [
    innerWidth, devicePixelRatio, screen.width, screen.height, screen.orientation.type,
    navigator.maxTouchPoints, matchMedia('(hover)').matches, marker.offsetTop,
  ].join();
</script>`;

const site = useSite({
  '/tall': page(listing + marker + teller),
  '/sparse': page(`${nameless}${listing}<div style="height: 20000px"></div>${nameless}`),
  '/wide': page(`<div style="width: 3000px">${listing}${marker}</div>${teller}`, {
    head: '<style>html {direction: rtl} #marker {margin-right: 2500px}</style>',
  }),
});
const scan = useScanner();

/** The least box around an image's pixels of one colour. */
async function boxOfColour(base64: string, colour: number) {
  const image = sharp(Buffer.from(base64, 'base64')).removeAlpha().raw();
  const {data, info} = await image.toBuffer({resolveWithObject: true});
  const pixel = Buffer.from([colour >> 16, (colour >> 8) & 255, colour & 255]);
  const holds = (at: number) => data.subarray(at * 3, at * 3 + 3).equals(pixel);
  const places = Array.from({length: data.length / 3}, (_, at) => at);
  const [first, last] = [places.find(holds), places.findLast(holds)];
  const [x, y] = [first % info.width, Math.floor(first / info.width)];
  return [x, y, (last % info.width) - x + 1, Math.floor(last / info.width) - y + 1];
}

const markerBox = ({catalog}) =>
  Object.values(catalog)
    .find(({id}) => id === 'marker')
    .boxID.split(':')
    .map(Number);
const near = (numbers: number[]) => numbers.map(number => expect.closeTo(number, -0.5));
const small = {windowOptions: {viewport: {width: 600, height: 400}}};

test.each([
  ['a desktop', '/tall', small, 0],
  ['a dense screen', '/tall', {...small, id: 'Desktop Chrome HiDPI'}, 0],
  ['a phone', '/tall', {id: 'Pixel 7'}, 0],
  ['a phone on its side', '/tall', {id: 'Pixel 7 landscape'}, 0],
  ['a page that grows to the left', '/wide', small, 2408],
])(
  'on %s, an image shows what was measured, and changes nothing',
  async (_, path, device, left) => {
    const report = await scan({
      url: site.url(path),
      engines: ['htmlcs'],
      imageColor: 2,
      device,
      acts: [
        {type: 'press', which: 'Shift'},
        {type: 'checkpoint', which: 'after'},
      ],
    });
    const [x, ...rest] = markerBox(report);
    expect(await boxOfColour(report.images[0], 0xff0000)).toEqual(near([x + left, ...rest]));
    const [before, after] = report.checkpoints.map(({title}) => title);
    expect(before).toContain(device.id?.startsWith('Pixel') ? ',1,false,' : ',0,true,');
    expect(after).toBe(before);
  },
);

test.each([small, {id: 'Pixel 7'}])(
  'an excluded element is covered on a scrolled page (%j)',
  async device => {
    const report = await scan({
      url: site.url('/tall'),
      engines: ['htmlcs'],
      device,
      acts: [
        {type: 'hover', selector: '#marker'},
        {type: 'shoot', action: 'report', colorType: 2, exclusionSelector: '#marker'},
      ],
    });
    const [x, y, width, height] = markerBox(report);
    expect(await boxOfColour(report.images[0], 0xff00ff)).toEqual(
      near([x - 2, y - 2, width + 4, height + 4]),
    );
    const pixels = await sharp(Buffer.from(report.images[0], 'base64')).raw().toBuffer();
    expect(pixels.includes(Buffer.from([255, 0, 0, 255, 0, 0]))).toBe(false);
  },
);

test('findings that lie far apart each get a picture that shows them', async () => {
  const written = new Map();
  const files = {write: async (path, content) => written.set(path, content)};
  const report = await scan({url: site.url('/sparse'), engines: ['axe']}, {files});
  const spots = report.findings.map(pictureFinder(report));
  expect(spots.map(({picture}) => picture.path)).toEqual([...written.keys()]);
  expect(written.size).toBe(2);
  for (const {picture, box} of spots) {
    const middle = {left: box.x - picture.x + 20, top: box.y - picture.y + 20, width: 1, height: 1};
    const pixel = await sharp(written.get(picture.path)).extract(middle).raw().toBuffer();
    expect([...pixel]).toEqual([255, 0, 0].map(part => expect.closeTo(part, -1)));
  }
});
